// Lists the user's conversations, the most recently used first.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { recent } from "../../core/format.js";
import { onLive } from "../../core/live.js";
import { onNavigate } from "../../core/router.js";
import { coalesced } from "../../core/timing.js";
import { avatar } from "../../ui/avatar.js";
import { button, linkButton } from "../../ui/buttons.js";
import { icon } from "../../ui/icons.js";
import { page } from "../../ui/layout.js";
import { plain } from "../../ui/markdown.js";
import { empty, loaded } from "../../ui/states.js";
import w from "../../words/chat.js";
import common from "../../words/common.js";
import transfer from "../../words/transfer.js";
import { importDialog } from "../transfer/import.js";

/** @param {Api.Conversation} conversation */
export const characterOf = (conversation) => ({
  id: conversation.character_id,
  name: conversation.character_name ?? w.goneCharacter,
});

/** @param {Api.Conversation} conversation */
export function conversationRow(conversation) {
  const character = characterOf(conversation);
  const href = `#/chats/${conversation.id}`;
  return h(
    "li",
    h(
      "a.conversation",
      { href, "data-focus": conversation.id, "aria-current": location.hash.startsWith(href) ? "page" : null },
      avatar(character),
      h(
        "span.who",
        h("strong", character.name),
        conversation.forked_from &&
          h("span.forked", { role: "img", "aria-label": w.aFork, title: w.aFork }, icon("fork")),
        h("span.title", conversation.title),
      ),
      h("time", { datetime: conversation.used_at }, recent(conversation.used_at)),
      h(
        "span.preview",
        { "data-replying": conversation.replying },
        conversation.replying ? w.writing : plain(conversation.preview) || w.noMessages,
      ),
    ),
  );
}

/** @param {{ compact?: boolean, characterId?: string, signal?: AbortSignal }} options */
export function conversationList({ compact = false, characterId, signal }) {
  let pages = 1;
  async function load() {
    /** @param {string} [cursor] */
    const read = (cursor) => api.get("/conversations", { character_id: characterId, cursor, limit: 30 });
    let { items, next: cursor } = await read();
    for (let count = 1; count < pages && cursor; count++) {
      const found = await read(cursor);
      [items, cursor] = [[...items, ...found.items], found.next];
    }
    return { items, cursor };
  }
  /** @returns {Promise<void>} */
  function showMore() {
    pages++;
    return element.reload();
  }
  const none = () =>
    compact
      ? h("p.hint", w.noChats)
      : empty("chat", w.noChats, w.noChatsText, linkButton(w.findCharacter, "/", { look: "primary" }));
  const element = loaded(load, ({ items, cursor }) => [
    items.length ? h("ul.conversations", items.map(conversationRow)) : none(),
    cursor && button(common.showMore, showMore, { look: "more" }),
  ]);
  onLive(["conversation"], coalesced(element.reload), signal);
  onNavigate(() => {
    for (const link of element.querySelectorAll("a"))
      link.ariaCurrent = location.hash.startsWith(link.hash) ? "page" : null;
  }, signal);
  return element;
}

/** @param {ViewContext} context */
export const chatsView = ({ signal }) =>
  page(
    {
      title: common.chats,
      actions: button(transfer.import, () => void importDialog({ kind: "chat" }), { symbol: "upload" }),
    },
    conversationList({ signal }),
  );
