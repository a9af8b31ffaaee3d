// Edits a message. The edit names the version that it began from, so it never replaces a newer one unseen.
import { api, asProblem } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { formDialog } from "../../ui/dialog.js";
import { textarea, toggle } from "../../ui/fields.js";
import { markdown } from "../../ui/markdown.js";
import w from "../../words/chat.js";
import { handMade } from "../memory/hand-made.js";
import { MESSAGE_CHARACTERS } from "./composer.js";

/** @import { Chat } from "./chat.js" */

/**
 * @param {Chat} chat
 * @param {Api.Message} message
 */
export async function editMessage(chat, message) {
  const made = await handMade(chat, { message_id: message.id });
  const conflict = h("div.card.form.conflict", { hidden: true });
  let newer = message;

  async function showNewer() {
    [newer] = (await api.get(`${chat.path}/messages`, { order: "oldest", start: message.id, limit: 1 })).items;
    fill(conflict, h("strong", w.nowReads), markdown(newer.text), toggle(w.replaceNewer, "replace")).hidden = false;
  }

  /** @param {Record<string, string>} values */
  async function save({ text, replace }) {
    const { version } = replace ? newer : message;
    try {
      return await api.patch(`${chat.path}/messages/${message.id}`, { text, version });
    } catch (error) {
      if (asProblem(error).code === "message_changed") await showNewer();
      throw error;
    }
  }

  const field = textarea(w.message, "text", {
    value: message.text,
    required: true,
    rows: 4,
    maxlength: MESSAGE_CHARACTERS,
    hint: w.editHint,
  });
  return formDialog({
    title: w.editMessage,
    wide: true,
    fields: [field, made.fields, conflict],
    save: made.saving(save),
  });
}
