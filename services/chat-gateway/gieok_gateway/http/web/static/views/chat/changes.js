// These actions change a conversation: edit, swipe, delete, rewind, fork and start over.
import { api, newKey } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { atShownPrice, priceOf, refreshGems } from "../../core/gems.js";
import { go } from "../../core/router.js";
import { copy } from "../../ui/copy.js";
import { confirm, confirmDeletion, dialog } from "../../ui/dialog.js";
import { livePrice, priceTag } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import w from "../../words/chat.js";
import common from "../../words/common.js";
import { conversationRow } from "../chats/list.js";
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
  const remove = () => confirmDeletion(w.deleteMessage, w.deleteMessageText, () => api.delete(path));
  const rewind = () =>
    confirmPurchase("rewind", w.rewind, w.rewindText, (terms) =>
      api.post(`${chat.path}/rewind`, { message_id: message.id }, terms),
    );
  /** @param {() => Promise<Api.Schema<"Withdrawal"> | undefined>} change */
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
  const answer = await confirmPurchase("reset", w.startOver, w.startOverText, (terms) =>
    api.post(`${chat.path}/reset`, {}, terms),
  );
  if (answer) chat.draft.clear();
  await afterChange(chat, answer);
}

/** @param {Chat} chat */
export const deleteChat = (chat) =>
  confirmDeletion(w.deleteChat, w.deleteChatText, async () => {
    const answer = await api.delete(chat.path);
    chat.draft.clear();
    await go("/chats", { replace: true });
    showCopies(answer);
  });

/**
 * Asks first, with today's price on the button. `save` gets the request's key and that price.
 * @template T
 * @param {string} reason
 * @param {string} title
 * @param {string} text
 * @param {(terms: RequestOptions) => Promise<T>} save
 */
async function confirmPurchase(reason, title, text, save) {
  await refreshGems();
  const [key, open] = [newKey(), new AbortController()];
  return confirm({
    title,
    text,
    action: [title, livePrice(reason, open.signal)],
    look: "danger",
    save: () => atShownPrice(reason, (maxPrice) => save({ key, maxPrice })),
  }).finally(() => open.abort());
}

/**
 * @param {Chat} chat
 * @param {Api.Schema<"Withdrawal">} [answer]
 */
async function afterChange(chat, answer) {
  if (!answer) return;
  await chat.sync();
  showCopies(answer);
}

/**
 * Lists the forks that still display text which was deleted or edited here.
 * @param {Api.Schema<"Withdrawal">} withdrawal
 */
function showCopies({ copies }) {
  if (!copies.length) return;
  const forks = () => Promise.all(copies.map((id) => api.get(`/conversations/${id}`)));
  void dialog(w.copiesTitle, () => [
    h("p", w.copiesText),
    loaded(forks, (found) => h("ul.conversations", found.map(conversationRow))),
  ]);
}
