// These actions change a conversation: edit, swipe, delete, rewind, fork and start over.
import { api, newKey } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { atShownPrice, priceOf, refreshGems } from "../../core/gems.js";
import { go } from "../../core/router.js";
import { copy } from "../../ui/copy.js";
import { dialog, formDialog } from "../../ui/dialog.js";
import { livePrice, priceTag } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import w from "../../words/chat.js";
import common from "../../words/common.js";
import { conversationRow } from "../chats/list.js";
import { handMade } from "../memory/hand-made.js";
import { editMessage } from "./edit.js";

/** @import { Chat } from "./chat.js" */
/** @import { RequestOptions } from "../../core/api.js" */
/** @import { MenuItems } from "../../ui/dialog.js" */

/**
 * @param {Chat} chat
 * @param {Api.Message} message
 * @param {boolean} last
 * @returns {MenuItems}
 */
export function messageMenu(chat, message, last) {
  const path = /** @type {const} */ (`${chat.path}/messages/${message.id}`);
  async function remove() {
    const { fields, saving } = await handMade(chat, { message_id: message.id });
    const save = saving(() => api.delete(path));
    return confirmRemoval(w.deleteMessage, [h("p", w.deleteMessageText), fields], common.delete, save);
  }
  const rewind = async () =>
    confirmPurchase(
      "rewind",
      w.rewind,
      w.rewindText,
      await handMade(chat, { message_id: message.id, later: true }),
      (terms) => api.post(`${chat.path}/rewind`, { message_id: message.id }, terms),
    );
  /** @param {() => Promise<Api.Schema<"Removed"> | undefined>} change */
  const andSync = (change) => async () => afterChange(chat, await change());
  return [
    { symbol: "copy", label: common.copy, run: () => copy(message.text) },
    { symbol: "edit", label: common.edit, run: andSync(() => editMessage(chat, message)) },
    { symbol: "fork", label: w.fork, run: () => fork(chat, message.id) },
    !last && { symbol: "rewind", label: [w.rewind, priceTag(priceOf("rewind"))], run: andSync(rewind) },
    { symbol: "trash", label: common.delete, run: andSync(remove), danger: true },
  ];
}

/**
 * @param {Chat} chat
 * @param {Api.Message} message
 * @param {number} index
 */
export async function selectVariant(chat, message, index) {
  await afterChange(chat, await api.put(`${chat.path}/messages/${message.id}/variant`, { index }));
}

/**
 * @param {Chat} chat
 * @param {string | null} messageId
 */
export async function fork(chat, messageId) {
  const made = await api.post(`${chat.path}/fork`, { message_id: messageId });
  void go(`/chats/${made.id}`);
  toast(w.forked);
}

/** @param {Chat} chat */
export async function startOver(chat) {
  const answer = await confirmPurchase("reset", w.startOver, w.startOverText, await handMade(chat), (terms) =>
    api.post(`${chat.path}/reset`, {}, terms),
  );
  if (answer) chat.draft.clear();
  await afterChange(chat, answer);
}

/** @param {Chat} chat */
export async function deleteChat(chat) {
  // The last chat of a timeline takes all its memory along, so there is then nothing to choose.
  const { id, timeline_id, character_id } = chat.conversation.value;
  const all = await api.all("/conversations", { character_id });
  const other = all.find((each) => each.id !== id && each.timeline_id === timeline_id);
  const made = other && (await handMade(chat));
  const remove = () => api.delete(chat.path);
  const save = other && made ? made.saving(remove, `/conversations/${other.id}`) : remove;
  return confirmRemoval(w.deleteChat, [h("p", w.deleteChatText), made?.fields], common.delete, async (values) => {
    const answer = await save(values);
    chat.draft.clear();
    await go("/chats", { replace: true });
    showCopies(answer);
  });
}

/**
 * @template T
 * @param {string} title
 * @param {Child} fields
 * @param {Child} action
 * @param {(values: Record<string, string>) => Promise<T>} save
 */
const confirmRemoval = (title, fields, action, save) => formDialog({ title, fields, action, look: "danger", save });

/**
 * Asks first, with today's price on the button. `save` gets the request's key and that price.
 * @template T
 * @param {string} reason
 * @param {string} title
 * @param {string} text
 * @param {Awaited<ReturnType<typeof handMade>>} made
 * @param {(terms: RequestOptions) => Promise<T>} save
 */
async function confirmPurchase(reason, title, text, made, save) {
  await refreshGems();
  const [key, open] = [newKey(), new AbortController()];
  return confirmRemoval(
    title,
    [h("p", text), made.fields],
    [title, livePrice(reason, open.signal)],
    made.saving(() => atShownPrice(reason, (maxPrice) => save({ key, maxPrice }))),
  ).finally(() => open.abort());
}

/**
 * @param {Chat} chat
 * @param {Api.Schema<"Removed">} [answer]
 */
async function afterChange(chat, answer) {
  if (!answer) return;
  await chat.sync();
  showCopies(answer);
}

/**
 * Lists the forks that still display text which was deleted or edited here.
 * @param {Api.Schema<"Removed">} withdrawal
 */
function showCopies({ copies }) {
  if (!copies.length) return;
  const forks = () => Promise.all(copies.map((id) => api.get(`/conversations/${id}`)));
  void dialog(w.copiesTitle, () => [
    h("p", w.copiesText),
    loaded(forks, (found) => h("ul.conversations", found.map(conversationRow))),
  ]);
}
