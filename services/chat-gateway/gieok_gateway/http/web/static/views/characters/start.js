// Starting a chat with a character.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { go } from "../../core/router.js";
import { ask } from "../../ui/dialog.js";
import { choices } from "../../ui/fields.js";
import w from "../../words/characters.js";
import chat from "../../words/chat.js";

export async function startChat(characterId, memory) {
  go(`/chats/${(await api.post("/conversations", { character_id: characterId, memory })).id}`);
}

export function newChat(characterId) {
  const options = [
    ["continue", [h("b", w.keepMemory), h("small", w.keepMemoryText)]],
    ["fresh", [h("b", w.freshMemory), h("small", w.freshMemoryText)]],
  ];
  const fields = choices(w.whichMemory, "memory", options, { value: "continue", look: "options" });
  return ask({
    title: chat.newChat,
    action: w.startChat,
    fields,
    save: ({ memory }) => startChat(characterId, memory),
  });
}
