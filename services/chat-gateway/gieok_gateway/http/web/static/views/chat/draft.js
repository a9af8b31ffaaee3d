// What this device keeps for a conversation: the text in its box, and each turn that the server has not confirmed.
import { api, newKey } from "../../core/api.js";
import { device } from "../../core/device.js";
import { onLive } from "../../core/live.js";

/**
 * A turn is `{ key, text, place, after, at }`. Its `text` is null for another reply.
 * Its `place` is "sending", "box" once it was given back, or "replaced" once the user has moved on from it.
 * `after` is the time of the conversation's last message by the server's clock, and `at` is by this device's.
 */
export class Draft {
  #id;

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
    return device.names(`${this.#id}.`).flatMap((name) => JSON.parse(device.get(name)) ?? []);
  }

  get givenBack() {
    return this.turns.filter((turn) => turn.place === "box");
  }

  turn(key) {
    return JSON.parse(device.get(`${this.#id}.${key}`));
  }

  /** A turn that was confirmed or cleared meanwhile stays gone. */
  update(key, changes) {
    const turn = this.turn(key);
    if (turn) this.#save({ ...turn, ...changes });
  }

  /** Stores the turn before it is sent, and gives its key. The same text gets the same key until it is confirmed. */
  begin(text, after) {
    const key = this.turns.find((turn) => turn.text === text)?.key ?? newKey();
    this.#save({ key, text, place: "sending", after, at: Date.now() });
    if (text === null) {
      // The server drops its copy of a failed message for any new turn, so the one here must stay.
      for (const turn of this.givenBack) this.update(turn.key, { offered: false, keptAt: null });
    } else {
      this.moveOn();
      this.text = "";
    }
    return key;
  }

  /** Puts in the box a message that failed on another device. */
  offer(text, after) {
    const key = newKey();
    this.#save({ key, text, place: "sending", after, at: Date.now(), offered: true });
    this.giveBack(key);
  }

  /** Puts a turn's text before whatever was typed since. It happens once, however many tabs ask. */
  giveBack(key) {
    const turn = this.turn(key);
    if (!turn?.text || turn.place === "replaced" || (turn.place === "box" && this.text)) return;
    if (!lines(this.text).includes(lines(turn.text))) this.text = [turn.text, this.text].filter(Boolean).join("\n");
    this.update(key, { place: "box" });
  }

  /** The server is writing the reply. The turn is kept until that ends, since it can still fail. */
  accept(key) {
    this.#takeOut(key);
    this.update(key, { place: "sending", accepted: true });
  }

  /** Forgets the turn, and takes its text out of the box unless the user has reworded it. */
  settle(key) {
    this.#takeOut(key);
    device.set(`${this.#id}.${key}`, null);
  }

  /** What was given back is no longer in the box, and must not be offered again. */
  moveOn() {
    for (const { key } of this.givenBack) this.update(key, { place: "replaced" });
  }

  clear() {
    device.clear(this.#id);
  }

  #takeOut(key) {
    const turn = this.turn(key);
    if (turn?.place === "box") this.text = lines(this.text).replace(lines(turn.text), "\n").slice(1, -1);
  }

  #save(turn) {
    device.set(`${this.#id}.${turn.key}`, JSON.stringify(turn));
  }
}

/** With a line break at each end, one text is found in another only as whole lines. */
const lines = (text) => `\n${text}\n`;

/** Clears what is kept for a conversation that was deleted, on whichever device that was done. */
export function sweepDrafts() {
  onLive(["conversation"], ({ conversation_id }) => {
    for (const id of new Set(device.names(conversation_id).map((name) => name.split(".")[0])))
      api.get(`/conversations/${id}`).catch((error) => error.code === "not_found" && device.clear(id));
  });
}
