// Shows a character's profile, from which a chat is started.
import { api, download } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { go, setTitle } from "../../core/router.js";
import { currentUser } from "../../core/session.js";
import { avatar } from "../../ui/avatar.js";
import { backLink, button, linkButton } from "../../ui/buttons.js";
import { confirm, confirmDeletion, menuButton } from "../../ui/dialog.js";
import { badge, section } from "../../ui/layout.js";
import { markdown } from "../../ui/markdown.js";
import { loaded } from "../../ui/states.js";
import w, { audiences } from "../../words/characters.js";
import chat from "../../words/chat.js";
import common from "../../words/common.js";
import { conversationList } from "../chats/list.js";
import { importDialog } from "../transfer/import.js";
import { definition } from "./definition.js";
import { newChat, startChat } from "./start.js";

/** @import { MenuItem, MenuItems } from "../../ui/dialog.js" */

/** @param {ViewContext} context */
export function profileView({ id, signal }) {
  const load = () =>
    Promise.all([api.get(`/characters/${id}`), api.get("/conversations", { character_id: id, limit: 1 })]);
  /** @param {Awaited<ReturnType<typeof load>>} answers */
  const render = ([character, chats]) => {
    const [latest] = chats.items;
    setTitle(character.name);
    return [
      h(
        "div.profile-bar",
        backLink("/"),
        menuButton(common.more, () => actions(character)),
      ),
      heading(character, latest),
      about(character),
      greeting(character),
      definition(character),
      latest && section(w.yourChats, null, conversationList({ characterId: id, signal })),
    ];
  };
  return h("div.page", loaded(load, render));
}

/**
 * @param {Api.Character} character
 * @param {Api.Conversation} [latestChat]
 */
function heading(character, latestChat) {
  const { id, name, tagline, audience, mine, published, lore_entries } = character;
  const badges = [
    badge("AI"),
    badge(audiences[audience]),
    mine && badge(published ? w.public : w.private),
    lore_entries > 0 && badge(w.lore(lore_entries)),
  ];
  const buttons = latestChat
    ? [
        linkButton(w.continueChat, `/chats/${latestChat.id}`, { look: "primary", symbol: "chat" }),
        button(chat.newChat, () => void newChat(id)),
      ]
    : button(w.startChat, () => startChat(id, "continue"), { look: "primary", symbol: "chat" });
  return h(
    "header.profile",
    avatar(character, "cover"),
    h("div", h("h1", name), h("p", tagline), h("p.badges", badges), h("div.actions", buttons)),
  );
}

/** @param {Api.Character} character */
function about(character) {
  const { description, profile } = character;
  const traits = (profile.traits ?? []).map((trait) => badge(trait, "jade"));
  if (!description && !traits.length) return null;
  return section(w.about, null, h("div.about", withNames(description, character)), h("p.badges", traits));
}

/** @param {Api.Character} character */
function greeting(character) {
  if (!character.greeting) return null;
  const bubble = h("div.bubble", withNames(character.greeting, character));
  return section(w.greeting, null, h("div.message.assistant", avatar(character, "small"), bubble));
}

/**
 * @param {string} text
 * @param {Api.Character} character
 */
const withNames = (text, { name, nickname }) =>
  markdown(
    text.replace(/\{\{(char|user)\}\}/gi, (macro) => (/user/i.test(macro) ? currentUser().name : nickname || name)),
  );

/**
 * @param {Api.Character} character
 * @returns {MenuItems}
 */
function actions(character) {
  const { id, name, mine, published } = character;
  const path = /** @type {const} */ (`/characters/${id}`);
  /**
   * @param {"png" | "json"} format
   * @returns {MenuItem}
   */
  const exportAs = (format) => ({
    symbol: "download",
    label: w.exportAs(format.toUpperCase()),
    run: () => download(`${path}/export`, `${name}.${format}`, { format }),
  });
  const leave = () => go("/", { replace: true });
  const unpublish = () =>
    confirm({
      title: w.unpublish,
      text: w.unpublishText,
      action: w.unpublish,
      look: "danger",
      save: () => api.post(`/admin${path}/unpublish`).then(leave),
    });
  return [
    mine && { symbol: "edit", label: common.edit, run: () => go(`${path}/edit`) },
    { symbol: "upload", label: w.importChat, run: () => importDialog({ kind: "chat", character }) },
    mine && { symbol: "book", label: w.importLorebook, run: () => importDialog({ kind: "lorebook", character }) },
    ...(mine || character.show_definition ? [exportAs("png"), exportAs("json")] : []),
    currentUser().admin && published && !mine && { symbol: "shield", label: w.unpublish, run: unpublish, danger: true },
    mine && {
      symbol: "trash",
      label: common.delete,
      run: () => confirmDeletion(w.deleteCharacter, w.deleteCharacterText, () => api.delete(path).then(leave)),
      danger: true,
    },
  ];
}
