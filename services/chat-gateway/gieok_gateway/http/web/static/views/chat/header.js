import { api, download } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { go, setTitle } from "../../core/router.js";
import { avatar } from "../../ui/avatar.js";
import { backLink } from "../../ui/buttons.js";
import { formDialog, menuButton } from "../../ui/dialog.js";
import { input } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { badge } from "../../ui/layout.js";
import w from "../../words/chat.js";
import { levels } from "../../words/memory.js";
import { newChat } from "../characters/start.js";
import { deleteChat, fork, startOver } from "./changes.js";
import { chooseModel } from "./model.js";

/** @import { Chat } from "./chat.js" */
/** @import { MenuItems } from "../../ui/dialog.js" */

/** @param {Chat} chat */
export function chatHeader(chat) {
  const { character, conversation } = chat;
  const [subtitle, affinity] = [h("span.title"), h("span.affinity-level")];
  setTitle(character.name);
  conversation.watch(
    (now) => fill(subtitle, now.forked_from && icon("fork"), now.title || (now.forked_from && w.aFork)),
    chat.signal,
  );
  chat.memory.affinity.watch((now) => fill(affinity, now && [icon("heart"), levels[now.level]]), chat.signal);

  const rename = () =>
    formDialog({
      title: w.rename,
      guarded: true,
      fields: input(w.title, "title", { value: conversation.value.title, maxlength: 200 }),
      save: async ({ title }) => (conversation.value = await api.patch(chat.path, { title })),
    });
  /** @returns {MenuItems} */
  const items = () => [
    !chat.readOnly && { symbol: "plus", label: w.newChat, run: () => newChat(character.id) },
    !chat.readOnly && { symbol: "star", label: w.modelSettings, run: () => chooseModel(chat) },
    { symbol: "edit", label: w.rename, run: rename },
    { symbol: "fork", label: w.duplicate, run: () => fork(chat, null) },
    conversation.value.forked_from && {
      symbol: "rewind",
      label: w.toOriginal,
      run: () => go(`/chats/${conversation.value.forked_from}`),
    },
    {
      symbol: "download",
      label: w.export,
      run: () => download(`${chat.path}/export`, `${conversation.value.title || character.name}.jsonl`),
    },
    { symbol: "retry", label: w.startOver, run: () => startOver(chat), danger: true },
    { symbol: "trash", label: w.deleteChat, run: () => deleteChat(chat), danger: true },
  ];

  return h(
    "header.chat-head",
    backLink("/chats"),
    h(
      "a.partner",
      { href: !chat.readOnly && `#/characters/${character.id}` },
      avatar(character),
      h("div", h("h1", h("span", character.name), badge("AI")), h("small", affinity, subtitle)),
    ),
    chat.memory.toggle,
    menuButton(w.chatActions, items),
  );
}
