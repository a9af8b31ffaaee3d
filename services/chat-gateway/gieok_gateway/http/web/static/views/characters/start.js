// Starts a chat with a character.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { go } from "../../core/router.js";
import { formDialog } from "../../ui/dialog.js";
import { choices } from "../../ui/fields.js";
import w from "../../words/characters.js";
import chat from "../../words/chat.js";

/**
 * @param {string} characterId
 * @param {Api.Schema<"ConversationDraft">["memory"]} memory
 */
export async function startChat(characterId, memory) {
  void go(`/chats/${(await api.post("/conversations", { character_id: characterId, memory })).id}`);
}

/** @param {string} characterId */
export function newChat(characterId) {
  /** @type {[string, Child][]} */
  const options = [
    ["continue", [h("b", w.keepMemory), h("small", w.keepMemoryText)]],
    ["fresh", [h("b", w.freshMemory), h("small", w.freshMemoryText)]],
  ];
  const fields = choices(w.whichMemory, "memory", options, { value: "continue", look: "options" });
  return formDialog({
    title: chat.newChat,
    action: w.startChat,
    fields,
    save: ({ memory }) => startChat(characterId, memory === "fresh" ? "fresh" : "continue"),
  });
}
