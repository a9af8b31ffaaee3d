// Before messages are removed, lists the memories that the user made of them, each to keep or to delete.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { toggle } from "../../ui/fields.js";
import { showError } from "../../ui/toast.js";
import w, { kinds } from "../../words/memory.js";

/** @import { Chat } from "../chat/chat.js" */

/**
 * Resolves to the `fields` for a dialog, and to `saving`, which deletes what was switched off in them.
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
   * Makes a dialog's `save`. It removes the messages first, so that deleting a block only takes the user's edit back.
   * A block that cannot be deleted now stays in the panel, and the user is told why.
   * @template T
   * @param {(values: Record<string, string>) => Promise<T>} remove
   * @param {Chat["path"]} [path] This chat of the timeline is still there afterwards.
   */
  function saving(remove, path = chat.path) {
    return async (/** @type {Record<string, string>} */ values) => {
      const answer = await remove(values);
      for (const { id } of items.filter((each) => !values[each.id]))
        await api.delete(`${path}/memory/blocks/${id}`).catch(showError);
      return answer;
    };
  }
  return { fields, saving };
}
