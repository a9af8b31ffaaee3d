// One conversation: wires its header, transcript, composer, turns and memory panel together.
import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { gems, refreshGems } from "../../core/gems.js";
import { onLive } from "../../core/live.js";
import { go } from "../../core/router.js";
import { store } from "../../core/store.js";
import { coalesced, sleep } from "../../core/timing.js";
import { plain } from "../../ui/markdown.js";
import { livePrice } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import { characterOf } from "../chats/list.js";
import { memoryPanel } from "../memory/panel.js";
import { composer } from "./composer.js";
import { Draft } from "./draft.js";
import { chatHeader } from "./header.js";
import { Transcript } from "./transcript.js";
import { Turns } from "./turns.js";
import { lookUp, reconcile } from "./unconfirmed.js";

const PRICES_MS = 2000;
const RETRY_MS = 5000;

export function chatView({ id, query, signal }) {
  const path = `/conversations/${id}`;
  // A first visit waits a moment for the prices, since a reply cannot be bought before its price is shown.
  const refreshed = refreshGems();
  const priced = gems.value.wallet || Promise.race([refreshed, sleep(PRICES_MS)]);
  return loaded(
    () => Promise.all([api.get(path), priced]),
    ([conversation]) => !signal.aborted && room(path, conversation, query.get("at"), signal),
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
    draft: new Draft(conversation.id),
    // This one tag moves to the last row. A watcher for each row would keep them all alive.
    againPrice: livePrice("regenerate", signal),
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

  function catchUp(lookedUp) {
    const own = reconcile(chat, lookedUp);
    const { replying, draft } = chat.conversation.value;
    if (replying) chat.turns.join(draft, own);
  }

  const syncLater = coalesced(() => sleep(RETRY_MS).then(() => void chat.sync()));
  chat.sync = coalesced(async () => {
    if (chat.pending.value || signal.aborted) return; // the turn's end syncs
    const turnsBefore = chat.turns.begun;
    const current = () => turnsBefore === chat.turns.begun && !signal.aborted;
    try {
      const lookedUp = await lookUp(chat);
      chat.conversation.value = await api.get(path);
      await chat.transcript.refresh();
      if (current()) catchUp(lookedUp);
    } catch (error) {
      if (error.status === undefined) throw error;
      if (error.status === 404) return void (signal.aborted || go("/chats", { replace: true }));
      if (current()) for (const turn of chat.draft.turns) chat.draft.giveBack(turn.key);
      syncLater();
    }
  });

  chat.transcript.open(messageId).then(() => {
    if (chat.draft.turns.length || conversation.replying || conversation.draft) chat.sync();
  });
  onLive(["conversation"], ({ conversation_id = chat.id }) => conversation_id === chat.id && chat.sync(), signal);

  return h(
    "div.room",
    h("section.chat", chatHeader(chat), chat.transcript.element, chat.composer.element, spoken),
    chat.memory.element,
  );
}
