// One conversation: wires its header, transcript, composer, turns and memory panel together.
import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { refreshGems } from "../../core/gems.js";
import { onLive } from "../../core/live.js";
import { go } from "../../core/router.js";
import { store } from "../../core/store.js";
import { coalesced } from "../../core/timing.js";
import { plain } from "../../ui/markdown.js";
import { loaded } from "../../ui/states.js";
import { characterOf } from "../chats/list.js";
import { memoryPanel } from "../memory/panel.js";
import { composer } from "./composer.js";
import { chatHeader } from "./header.js";
import { againPrice } from "./message.js";
import { Transcript } from "./transcript.js";
import { Turns } from "./turns.js";

export function chatView({ id, query, signal }) {
  const path = `/conversations/${id}`;
  refreshGems();
  return loaded(
    () => api.get(path),
    (conversation) => !signal.aborted && room(path, conversation, query.get("at"), signal),
  );
}

function room(path, conversation, messageId, signal) {
  /** What the parts share. `pending` is the turn under way, `{ said, reply }`, or null. */
  const chat = {
    id: conversation.id,
    path,
    signal,
    character: characterOf(conversation),
    readOnly: conversation.character_name === null,
    conversation: store(conversation),
    pending: store(null),
    againPrice: againPrice(signal),
  };
  const spoken = h("div.unseen", { role: "status" });
  chat.announce = (text) => fill(spoken, `${chat.character.name}: ${plain(text)}`);
  chat.transcript = new Transcript(chat);
  chat.turns = new Turns(chat);
  chat.composer = composer(chat);
  chat.memory = memoryPanel(chat);

  /** Shows a message that a memory came from, in whichever conversation holds it. */
  chat.jumpTo = async (message) => {
    if (message.conversation_id !== chat.id) return go(`/chats/${message.conversation_id}?at=${message.id}`);
    chat.memory.makeWay();
    await chat.transcript.open(message.id);
  };

  chat.sync = coalesced(async () => {
    if (chat.pending.value || signal.aborted) return; // the turn's end syncs
    try {
      const turnsBefore = chat.turns.ended;
      const now = (chat.conversation.value = await api.get(path));
      await chat.transcript.refresh();
      if (turnsBefore === chat.turns.ended) chat.turns.catchUp(now);
    } catch (error) {
      if (error.status === 404 && !signal.aborted) go("/chats", { replace: true });
      else if (error.status === undefined) throw error; // otherwise the feed's next event tries again
    }
  });

  chat.transcript.open(messageId).then(() => {
    chat.turns.catchUp(conversation);
    if (conversation.draft && !conversation.replying) chat.composer.offerDraft(conversation.draft);
  });
  onLive(["conversation"], ({ conversation_id = chat.id }) => conversation_id === chat.id && chat.sync(), signal);

  return h(
    "div.room",
    h("section.chat", chatHeader(chat), chat.transcript.element, chat.composer.element, spoken),
    chat.memory.element,
  );
}
