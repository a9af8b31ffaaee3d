// Changing the story: edit, swipe, delete, rewind, fork and start over.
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

export function messageMenu(chat, message, last) {
  const path = `${chat.path}/messages/${message.id}`;
  const remove = () => confirmDeletion(w.deleteMessage, w.deleteMessageText, () => api.delete(path));
  const rewind = () =>
    paid("rewind", w.rewind, w.rewindText, (terms) =>
      api.post(`${chat.path}/rewind`, { message_id: message.id }, terms),
    );
  const then = (change) => async () => changed(chat, await change());
  return [
    { symbol: "copy", label: common.copy, run: () => copy(message.text) },
    { symbol: "edit", label: common.edit, run: then(() => editMessage(chat, message)) },
    { symbol: "fork", label: w.fork, run: () => fork(chat, message.id) },
    !last && { symbol: "rewind", label: [w.rewind, priceTag(priceOf("rewind"))], run: then(rewind) },
    { symbol: "trash", label: common.delete, run: then(remove), danger: true },
  ];
}

export async function selectVariant(chat, message, index) {
  await changed(chat, await api.put(`${chat.path}/messages/${message.id}/variant`, { index }));
}

export async function fork(chat, messageId) {
  const made = await api.post(`${chat.path}/fork`, { message_id: messageId });
  go(`/chats/${made.id}`);
  toast(w.forked);
}

export async function startOver(chat) {
  const answer = await paid("reset", w.startOver, w.startOverText, (terms) =>
    api.post(`${chat.path}/reset`, {}, terms),
  );
  if (answer) chat.draft.clear();
  await changed(chat, answer);
}

export const deleteChat = (chat) =>
  confirmDeletion(w.deleteChat, w.deleteChatText, async () => {
    const answer = await api.delete(chat.path);
    chat.draft.clear();
    await go("/chats", { replace: true });
    tellOfCopies(answer);
  });

/** Asks first, with today's price on the button. `save` gets the request's key and that price. */
async function paid(reason, title, text, save) {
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

async function changed(chat, answer) {
  if (!answer) return;
  await chat.sync();
  tellOfCopies(answer);
}

/** A fork owns what it displays, so text that was taken back here can still be read there. */
function tellOfCopies({ copies }) {
  if (!copies.length) return;
  const forks = () => Promise.all(copies.map((id) => api.get(`/conversations/${id}`)));
  dialog(w.copiesTitle, () => [
    h("p", w.copiesText),
    loaded(forks, (found) => h("ul.conversations", found.map(conversationRow))),
  ]);
}
