// Shows one conversation, and connects its header, transcript, composer, turns and memory panel.
import { api, asProblem } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { gems, modelOf, priceOf, refreshGems, replyReason } from "../../core/gems.js";
import { onLive } from "../../core/live.js";
import { go } from "../../core/router.js";
import { store } from "../../core/store.js";
import { coalesced, sleep } from "../../core/timing.js";
import { plain } from "../../ui/markdown.js";
import { priceTag } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import { characterOf } from "../chats/list.js";
import { memoryPanel } from "../memory/panel.js";
import { composer } from "./composer.js";
import { Draft } from "./draft.js";
import { chatHeader } from "./header.js";
import { Transcript } from "./transcript.js";
import { Turns } from "./turns.js";
import { lookUp, reconcile } from "./unconfirmed.js";

/** @import { Store } from "../../core/store.js" */
/** @import { LookedUp } from "./unconfirmed.js" */

const PRICES_MS = 2000;
const RETRY_MS = 5000;

/** @param {ViewContext} context */
export function chatView({ id, query, signal }) {
  // A first visit waits a moment for the prices, since a reply cannot be bought before its price is shown.
  const refreshed = refreshGems();
  const priced = gems.value.wallet || Promise.race([refreshed, sleep(PRICES_MS)]);
  return loaded(
    () => Promise.all([api.get(`/conversations/${id}`), priced]),
    ([conversation]) => !signal.aborted && render(new Chat(conversation, signal), query.get("at")),
  );
}

/** Holds what the parts of an open conversation share. */
export class Chat {
  /**
   * This is the turn under way, or null. `userText` is the user's message, or null for another reply.
   * @type {Store<{ userText: string | null, reply: string } | null>}
   */
  pending = store(null);
  /** A screen reader reads out what is put here. */
  liveRegion = h("div.unseen", { role: "status" });
  /** Reads the conversation and its messages again. */
  sync = coalesced(() => this.#sync());
  #syncLater = coalesced(() => sleep(RETRY_MS).then(() => void this.sync()));

  /**
   * @param {Api.Conversation} conversation
   * @param {AbortSignal} signal It aborts when the user leaves the conversation.
   */
  constructor(conversation, signal) {
    this.id = conversation.id;
    this.path = /** @type {const} */ (`/conversations/${conversation.id}`);
    this.signal = signal;
    this.character = characterOf(conversation);
    this.readOnly = conversation.character_name === null;
    this.conversation = store(conversation);
    this.draft = new Draft(conversation.id);
    // This one tag moves to the last row. A watcher for each row would keep them all alive.
    this.againPrice = h("span.live-price");
    this.watchPrices(() => fill(this.againPrice, priceTag(priceOf(this.reasonFor("regenerate")))));
    this.transcript = new Transcript(this);
    this.turns = new Turns(this);
    this.composer = composer(this);
    this.memory = memoryPanel(this);
  }

  /**
   * Names the price of an action with this conversation's model.
   * @param {"chat_message" | "regenerate"} action
   */
  reasonFor(action) {
    return replyReason(action, this.conversation.value.chat_model);
  }

  /**
   * Calls back at once, and whenever the prices or this conversation's model may have changed.
   * @param {() => unknown} show
   */
  watchPrices(show) {
    gems.watch(show, this.signal);
    this.conversation.watch(show, this.signal);
  }

  /** @param {string} reply */
  announce(reply) {
    fill(this.liveRegion, `${this.character.name}: ${plain(reply)}`);
  }

  /**
   * Shows a message that a memory came from, in whichever conversation holds it.
   * @param {Api.Schema<"Quoted">} message
   */
  async jumpTo(message) {
    if (message.conversation_id !== this.id) return go(`/chats/${message.conversation_id}?at=${message.id}`);
    this.memory.closeIfModal();
    await this.transcript.open(message.id);
  }

  async #sync() {
    const { draft, signal, turns } = this;
    if (this.pending.value || signal.aborted) return; // The turn syncs when it ends.
    const turnsBefore = turns.begun;
    const current = () => turnsBefore === turns.begun && !signal.aborted;
    try {
      const lookedUp = await lookUp(this);
      this.conversation.value = await api.get(this.path);
      await this.transcript.refresh();
      if (current()) this.#catchUp(lookedUp);
    } catch (error) {
      if (asProblem(error).status === 404) return void (signal.aborted || go("/chats", { replace: true }));
      if (current()) for (const turn of draft.turns) draft.restore(turn.key);
      void this.#syncLater();
    }
  }

  /** @param {LookedUp} lookedUp */
  #catchUp(lookedUp) {
    const own = reconcile(this, lookedUp);
    const { replying, draft } = this.conversation.value;
    if (replying) this.turns.join(draft, own);
  }
}

/**
 * @param {Chat} chat
 * @param {string | null} messageId The message to show in place of the newest.
 */
function render(chat, messageId) {
  const { replying, draft } = chat.conversation.value;
  let missing = "";
  void chat.transcript.open(messageId).then(() => {
    if (chat.draft.turns.length || replying || draft) void chat.sync();
  });
  onLive(["conversation"], ({ conversation_id = chat.id }) => conversation_id === chat.id && chat.sync(), chat.signal);
  // A model that is deleted takes its conversations back to the default.
  chat.watchPrices(() => {
    const { models } = gems.value;
    const { chat_model } = chat.conversation.value;
    if (models.length && !modelOf(chat_model) && chat_model !== missing) {
      missing = chat_model;
      void chat.sync();
    }
  });

  return h(
    "div.room",
    h("section.chat", chatHeader(chat), chat.transcript.element, chat.composer.element, chat.liveRegion),
    chat.memory.element,
  );
}
