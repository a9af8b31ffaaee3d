// Taking a turn, and following its reply through dropped connections, reloads and other tabs.
import { api, Problem } from "../../core/api.js";
import { atShownPrice, refreshGems } from "../../core/gems.js";
import { openStream } from "../../core/sse.js";
import { sleep } from "../../core/timing.js";
import w from "../../words/chat.js";
import { explain } from "../../words/common.js";
import { outOfGems } from "../wallet/shortage.js";
import { lastKnown } from "./unconfirmed.js";

const ACCEPT_MS = 20_000;
const STOP_MS = 5000;
const REJOIN_MS = 500;

export class Turns {
  /** How many turns have begun here. It tells a sync that what it read may be out of date. */
  begun = 0;
  #chat;
  /** The turn under way: `{ key, said, accepted, connection, resolve, reject }`. Another device's has no key. */
  #turn = null;

  constructor(chat) {
    this.#chat = chat;
    // A phone that wakes up may hold a dead connection that looks open.
    const reconnect = () => !document.hidden && this.#turn?.accepted && this.#turn.connection.abort();
    document.addEventListener("visibilitychange", reconnect, { signal: chat.signal });
    addEventListener("online", reconnect, { signal: chat.signal });
  }

  send(text) {
    return this.#take(text, "/messages", { text }, "chat_message");
  }

  regenerate() {
    return this.#take(null, "/regenerate", {}, "regenerate");
  }

  /** Follows a reply that was begun before a reload, in another tab or, without `own`, on another device. */
  join(said, own) {
    this.#run({ key: own?.key, said, accepted: true });
    if (!own?.stopped) return;
    this.stop();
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

  #take(said, route, body, reason) {
    const { pending, draft, transcript, path } = this.#chat;
    if (pending.value) return;
    const key = draft.begin(said, lastKnown(this.#chat));
    const post = (signal) =>
      atShownPrice(reason, (maxPrice) =>
        openStream("POST", path + route, { body, key, maxPrice, signal, timeoutMs: ACCEPT_MS }),
      );
    const ended = this.#run({ key, said, accepted: false }, post);
    transcript.showNewest();
    return ended;
  }

  async #run(fields, post) {
    const { pending, transcript, draft, signal } = this.#chat;
    const turn = (this.#turn = { ...fields, ...Promise.withResolvers() });
    this.begun++;
    pending.value = { said: turn.said, reply: "" };
    this.#follow(turn, post).then(turn.resolve, turn.reject);
    try {
      const answer = await turn.promise.finally(() => {
        this.#turn = null;
        turn.connection.abort();
      });
      draft.settle(turn.key);
      await transcript.settle(answer, () => (pending.value = null));
      this.#chat.announce(answer.reply.text);
    } catch (error) {
      pending.value = null;
      // If the user has left, the turn stays on the device until the chat is opened again.
      if (!signal.aborted && error.code !== "rejoin") this.#failed(turn, error);
    } finally {
      refreshGems();
      this.#chat.sync();
    }
  }

  #failed(turn, error) {
    this.#chat.draft.giveBack(turn.key);
    this.#chat.composer.tell(whyFailed(turn, error));
    if (error.status === 402 && turn.key) outOfGems(error);
  }

  /** The turn's answer. Once the server has accepted it, a broken stream is only read again from /stream. */
  async #follow(turn, post) {
    const { path, draft, signal: left } = this.#chat;
    for (let failures = 0; this.#turn === turn; failures++) {
      const { signal } = (turn.connection = new AbortController());
      let last;
      try {
        const events = await (turn.accepted
          ? openStream("GET", `${path}/stream`, { key: turn.key, signal })
          : post(signal));
        if (!turn.accepted) draft.accept(turn.key);
        [turn.accepted, failures] = [true, 0];
        last = await this.#read(turn, events);
      } catch (error) {
        const passing = error.status === 0 || error.status === 429 || error.status > 500;
        if (!turn.accepted || !passing || left.aborted) throw error;
        await sleep(Math.min(REJOIN_MS * 2 ** failures, 5000));
        // Without a key, the stream may be of a later turn by now. A sync finds out what is under way.
        if (!turn.key) throw new Problem({ status: 0, code: "rejoin" });
        continue;
      }
      if (last.name === "error") throw new Problem(last.data);
      return last.data;
    }
  }

  async #read(turn, events) {
    let reply = "";
    for await (const event of events) {
      if (event.name !== "delta") return event;
      if (this.#chat.signal.aborted || this.#turn !== turn) throw new Problem({ status: 0, code: "left" });
      this.#chat.pending.value = { said: turn.said, reply: (reply += event.data.text) };
    }
  }
}

function whyFailed({ key, said, accepted }, error) {
  if (error.code === "stopped") return w.stoppedEarly;
  if (error.code === "given_up") return w.givenUp;
  if (error.status === 404 && accepted) return said ? w.unsent : w.noReply;
  return error.status === 0 && key && said ? `${explain(error)} ${w.safeToResend}` : explain(error);
}
