// Before messages are removed, lists the memories that the user made of them, each to keep or to delete.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { toggle } from "../../ui/fields.js";
import { showError } from "../../ui/toast.js";
import w, { kinds } from "../../words/memory.js";

/** @import { Chat } from "../chat/chat.js" */

/**
 * Resolves to the `fields` for a dialog, and to `forget`, which deletes what was switched off in them.
 * @param {Chat} chat
 * @param {{ message_id?: string, later?: boolean }} [query] Without it, every message of the chat counts.
 */
export async function handMade(chat, query) {
  const { items } = await api.get(`${chat.path}/memory/hand-made`, query);
  const fields =
    items.length > 0 &&
    h(
      "fieldset.field.hand-made",
      h("legend", w.handMade),
      h("small", w.handMadeHint),
      items.map(({ id, kind, text }) => toggle(text, id, { checked: true, hint: w.keepThis(kinds[kind]) })),
    );
  /**
   * One that cannot be deleted now stays in the panel, and the user is told why.
   * @param {Record<string, string>} values
   */
  async function forget(values) {
    for (const { id } of items.filter((each) => !values[each.id]))
      await api.delete(`${chat.path}/memory/blocks/${id}`).catch(showError);
  }
  /**
   * Makes a dialog's `save`, which removes the messages first.
   * @template T
   * @param {(values: Record<string, string>) => Promise<T>} remove
   */
  const saving = (remove) => async (/** @type {Record<string, string>} */ values) => {
    const answer = await remove(values);
    await forget(values);
    return answer;
  };
  return { fields, forget, saving };
}
