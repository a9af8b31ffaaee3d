// Keeps on this device the text in a conversation's composer, and each turn that the server has not confirmed.
import { api, asProblem, newKey } from "../../core/api.js";
import { device } from "../../core/device.js";
import { onLive } from "../../core/live.js";

/**
 * @typedef {object} SavedTurn
 * @property {string} key The Idempotency-Key.
 * @property {string | null} text The user's message, or null for another reply.
 * @property {"sending" | "box" | "replaced"} place It is "box" once the text was restored to the composer,
 *   and "replaced" once the user has cleared it or sent something else.
 * @property {number} after The time of the conversation's last message, by the server's clock.
 * @property {number} at The time of sending, by this device's clock.
 * @property {boolean} [accepted] The server began a reply.
 * @property {boolean} [stopped] The user pressed Stop.
 * @property {boolean} [offered] The text is the server's copy of a message that failed on another device.
 * @property {string | null} [keptAt] The conversation's `last_use` when the server was seen to hold the text too.
 */

export class Draft {
  #id;

  /** @param {string} conversationId */
  constructor(conversationId) {
    this.#id = conversationId;
  }

  get text() {
    return device.get(this.#id) ?? "";
  }

  set text(text) {
    device.set(this.#id, text);
  }

  get turns() {
    return device.names(`${this.#id}.`).flatMap((name) => readTurn(name) ?? []);
  }

  get restored() {
    return this.turns.filter((turn) => turn.place === "box");
  }

  /** @param {string} [key] */
  turn(key) {
    return readTurn(`${this.#id}.${key}`);
  }

  /**
   * A turn that was confirmed or cleared meanwhile stays gone.
   * @param {string | undefined} key
   * @param {Partial<SavedTurn>} changes
   */
  update(key, changes) {
    const turn = this.turn(key);
    if (turn) this.#save({ ...turn, ...changes });
  }

  /**
   * Stores the turn before it is sent, and gives its key. The same text gets the same key until it is confirmed.
   * @param {string | null} text
   * @param {number} after
   */
  begin(text, after) {
    const key = this.turns.find((turn) => turn.text === text)?.key ?? newKey();
    this.#save({ key, text, place: "sending", after, at: Date.now() });
    if (text === null) {
      // The server drops its copy of a failed message for any new turn, so the one here must stay.
      for (const turn of this.restored) this.update(turn.key, { offered: false, keptAt: null });
    } else {
      this.dismissRestored();
      this.text = "";
    }
    return key;
  }

  /**
   * Puts in the box a message that failed on another device.
   * @param {string} text
   * @param {number} after
   */
  offer(text, after) {
    const key = newKey();
    this.#save({ key, text, place: "sending", after, at: Date.now(), offered: true });
    this.restore(key);
  }

  /**
   * Puts a turn's text back in the composer, before whatever was typed since. It happens once, however many tabs ask.
   * @param {string} [key]
   */
  restore(key) {
    const turn = this.turn(key);
    if (!turn?.text || turn.place === "replaced" || (turn.place === "box" && this.text)) return;
    if (!lines(this.text).includes(lines(turn.text))) this.text = [turn.text, this.text].filter(Boolean).join("\n");
    this.update(key, { place: "box" });
  }

  /**
   * Notes that the server is writing the reply. The turn is kept until that ends, since it can still fail.
   * @param {string} [key]
   */
  accept(key) {
    this.#takeOut(key);
    this.update(key, { place: "sending", accepted: true });
  }

  /**
   * Forgets the turn, and takes its text out of the box unless the user has reworded it.
   * @param {string} [key]
   */
  settle(key) {
    this.#takeOut(key);
    device.set(`${this.#id}.${key}`, null);
  }

  /** Notes that the restored text has left the composer, so that it is not offered again. */
  dismissRestored() {
    for (const { key } of this.restored) this.update(key, { place: "replaced" });
  }

  clear() {
    device.clear(this.#id);
  }

  /** @param {string} [key] */
  #takeOut(key) {
    const turn = this.turn(key);
    if (turn?.text && turn.place === "box") this.text = lines(this.text).replace(lines(turn.text), "\n").slice(1, -1);
  }

  /** @param {SavedTurn} turn */
  #save(turn) {
    device.set(`${this.#id}.${turn.key}`, JSON.stringify(turn));
  }
}

/**
 * With a line break at each end, one text is found in another only as whole lines.
 * @param {string} text
 */
const lines = (text) => `\n${text}\n`;

/** @param {string} name */
const readTurn = (name) => /** @type {SavedTurn | null} */ (JSON.parse(device.get(name) ?? "null"));

/** Clears what is kept for a conversation that was deleted, on whichever device that was done. */
export function sweepDrafts() {
  onLive(["conversation"], ({ conversation_id }) => {
    for (const id of new Set(device.names(conversation_id).map((name) => name.split(".")[0])))
      api.get(`/conversations/${id}`).catch((error) => asProblem(error).code === "not_found" && device.clear(id));
  });
}
