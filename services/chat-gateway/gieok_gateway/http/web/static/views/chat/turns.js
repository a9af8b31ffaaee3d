// Sends a turn, and follows its reply through dropped connections, reloads and other tabs.
import { api, asProblem, offline, Problem } from "../../core/api.js";
import { atShownPrice, refreshGems } from "../../core/gems.js";
import { openStream } from "../../core/sse.js";
import { sleep } from "../../core/timing.js";
import w from "../../words/chat.js";
import { explain } from "../../words/common.js";
import { outOfGems } from "../wallet/shortage.js";
import { lastKnown } from "./unconfirmed.js";

/** @import { Chat } from "./chat.js" */
/** @import { SavedTurn } from "./draft.js" */

/**
 * `userText` is the user's message, or null for another reply. A turn from another device has no key.
 * @typedef {{ key?: string, userText: string | null, accepted: boolean }} TurnStart
 * @typedef {TurnStart & PromiseWithResolvers<Api.TurnAnswer> & { connection?: AbortController }} Turn
 * @typedef {(signal: AbortSignal) => Promise<AsyncIterable<Api.ReplyEvent>>} Connect
 */

// The server never queues or paces a reply, so it accepts one well within this time.
const ACCEPT_MS = 20_000;
const STOP_MS = 5000;
const REJOIN_MS = 500;

export class Turns {
  /** Counts the turns that began here, so that a sync can tell that what it read may be out of date. */
  begun = 0;
  #chat;
  /**
   * This is the turn under way.
   * @type {Turn | null}
   */
  #turn = null;

  /** @param {Chat} chat */
  constructor(chat) {
    this.#chat = chat;
    // A phone that wakes up may hold a dead connection that looks open.
    const reconnect = () => !document.hidden && this.#turn?.accepted && this.#turn.connection?.abort();
    document.addEventListener("visibilitychange", reconnect, { signal: chat.signal });
    addEventListener("online", reconnect, { signal: chat.signal });
  }

  /** @param {string} text */
  send(text) {
    return this.#take(text, "/messages", { text }, this.#chat.reasonFor("chat_message"));
  }

  regenerate() {
    return this.#take(null, "/regenerate", {}, this.#chat.reasonFor("regenerate"));
  }

  /**
   * Follows a reply that was begun before a reload, in another tab or, without `own`, on another device.
   * @param {string | null} userText
   * @param {SavedTurn} [own]
   */
  join(userText, own) {
    void this.#run({ key: own?.key, userText, accepted: true });
    if (!own?.stopped) return;
    void this.stop();
    this.#chat.draft.update(own.key, { stopped: false }); // A stop that keeps failing is not repeated for ever.
  }

  /** What was written so far becomes the reply. If the server does not answer, the page stops waiting. */
  async stop() {
    const [turn, { path, draft, sync }] = [this.#turn, this.#chat];
    if (!turn) return;
    draft.update(turn.key, { stopped: true });
    const answer = api.post(`${path}/stop`, {}, { key: turn.key, timeoutMs: STOP_MS });
    if (turn.accepted) return answer.then(turn.resolve, turn.reject);
    turn.reject(new Problem({ status: 0, code: "given_up" }));
    answer.then(sync, sync);
  }

  /**
   * @param {string | null} userText
   * @param {string} route
   * @param {object} body
   * @param {string} reason
   */
  #take(userText, route, body, reason) {
    const { pending, draft, transcript, path } = this.#chat;
    if (pending.value) return;
    const key = draft.begin(userText, lastKnown(this.#chat));
    /** @type {Connect} */
    const post = (signal) =>
      atShownPrice(reason, (maxPrice) =>
        openStream("POST", path + route, { body, key, maxPrice, signal, timeoutMs: ACCEPT_MS }),
      );
    const ended = this.#run({ key, userText, accepted: false }, post);
    void transcript.showNewest();
    return ended;
  }

  /**
   * @param {TurnStart} fields
   * @param {Connect} [post]
   */
  async #run(fields, post) {
    const { pending, transcript, draft, signal } = this.#chat;
    /** @type {Turn} */
    const turn = { ...fields, ...Promise.withResolvers() };
    this.#turn = turn;
    this.begun++;
    pending.value = { userText: turn.userText, reply: "" };
    this.#follow(turn, post).then(turn.resolve, turn.reject);
    try {
      const answer = await turn.promise.finally(() => {
        this.#turn = null;
        turn.connection?.abort();
      });
      draft.settle(turn.key);
      await transcript.settle(answer, () => (pending.value = null));
      this.#chat.announce(answer.reply.text);
    } catch (error) {
      pending.value = null;
      // If the user has left, the turn stays on the device until the chat is opened again.
      if (!signal.aborted) this.#failed(turn, error);
    } finally {
      void refreshGems();
      void this.#chat.sync();
    }
  }

  /**
   * @param {Turn} turn
   * @param {unknown} error
   */
  #failed(turn, error) {
    if (error instanceof Problem && error.code === "rejoin") return;
    this.#chat.draft.restore(turn.key);
    const problem = asProblem(error);
    this.#chat.composer.showNotice(explainFailure(turn, problem));
    if (problem.status === 402 && turn.key) void outOfGems(problem);
  }

  /**
   * Resolves to the turn's answer. Once the server has accepted the turn, a broken stream is resumed from /stream.
   * @param {Turn} turn
   * @param {Connect} [post]
   */
  async #follow(turn, post) {
    const { path, draft, signal: left } = this.#chat;
    for (let failures = 0; this.#turn === turn; failures++) {
      const { signal } = (turn.connection = new AbortController());
      let last;
      try {
        /** @type {AsyncIterable<Api.ReplyEvent>} */
        const events = await (turn.accepted || !post
          ? openStream("GET", `${path}/stream`, { key: turn.key, signal })
          : post(signal));
        if (!turn.accepted) draft.accept(turn.key);
        [turn.accepted, failures] = [true, 0];
        last = await this.#read(turn, events);
      } catch (error) {
        const { status } = asProblem(error);
        const temporary = status === 0 || status === 429 || status > 500;
        if (!turn.accepted || !temporary || left.aborted) throw error;
        await sleep(Math.min(REJOIN_MS * 2 ** failures, 5000));
        // Without a key, the stream may be of a later turn by now. A sync finds out what is under way.
        if (!turn.key) throw new Problem({ status: 0, code: "rejoin" });
        continue;
      }
      if (last.name === "error") throw new Problem(last.data);
      return last.data;
    }
    throw new Problem({ code: "left" });
  }

  /**
   * @param {Turn} turn
   * @param {AsyncIterable<Api.ReplyEvent>} events
   */
  async #read(turn, events) {
    let reply = "";
    for await (const event of events) {
      if (event.name === "done" || event.name === "error") return event;
      if (this.#chat.signal.aborted || this.#turn !== turn) throw new Problem({ status: 0, code: "left" });
      reply = event.name === "delta" ? reply + event.data.text : "";
      this.#chat.pending.value = { userText: turn.userText, reply };
    }
    throw offline();
  }
}

/**
 * @param {Turn} turn
 * @param {Problem} error
 */
function explainFailure({ key, userText, accepted }, error) {
  if (error.code === "stopped") return w.stoppedEarly;
  if (error.code === "given_up") return w.givenUp;
  if (error.status === 404 && accepted) return userText ? w.unsent : w.noReply;
  return error.status === 0 && key && userText ? `${explain(error)} ${w.safeToResend}` : explain(error);
}
