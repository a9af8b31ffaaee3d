// Shows the messages. Only a range of them is ever in the page, so a long chat costs no more than a short one.
import { api, asProblem } from "../../core/api.js";
import { fill, h, keepingFocus } from "../../core/dom.js";
import { sameDay } from "../../core/format.js";
import { avatar } from "../../ui/avatar.js";
import { iconButton } from "../../ui/buttons.js";
import { failure, skeleton } from "../../ui/states.js";
import { showError } from "../../ui/toast.js";
import w from "../../words/chat.js";
import { messageRow } from "./message.js";
import { pendingTurn } from "./pending.js";
import { Scroller } from "./scroller.js";

/** @import { Chat } from "./chat.js" */

const PAGE = 40;
const KEPT = 200; // One request can read this many again.
const AHEAD_PX = 2500;
const NEAR_END_PX = 300;
const AT_END_PX = 24;

/**
 * A page that starts at a deleted message is a 404.
 * @param {unknown} error
 */
function nullIfDeleted(error) {
  if (asProblem(error).status === 404) return null;
  throw error;
}

export class Transcript {
  /** @type {Api.Message[]} */
  messages = [];
  #hasOlder = false;
  #hasNewer = false;
  /** @type {Map<string, { state: string, row: HTMLElement }>} */
  #shown = new Map();
  #queue = Promise.resolve();
  #extending = false;
  #chat;
  #scroller;
  #top = h("div.transcript-top", skeleton());
  #rows = h("ol.messages");
  #latest = iconButton("down", w.toLatest, () => this.showNewest(), { hidden: true });

  /** @param {Chat} chat */
  constructor(chat) {
    this.#chat = chat;
    const pending = pendingTurn(chat, (change) => this.#keepPosition(change));
    this.#scroller = new Scroller(w.messages, h("div.thread", this.#top, this.#rows, pending), this.#rows);
    this.#scroller.element.addEventListener("scroll", () => this.#scrolled(), { passive: true });
    this.element = h("div.transcript", this.#scroller.element, this.#latest);
  }

  /**
   * Shows the newest messages, or those around `messageId`.
   * @param {string | null} [messageId]
   */
  open(messageId) {
    return this.#queued(async () => {
      try {
        await (messageId ? this.#around(messageId) : this.#newest(PAGE));
      } catch (error) {
        fill(
          this.#top,
          failure(error, () => this.open()),
        );
      }
      if (!messageId) this.#scroller.toBottom();
      if (this.element.isConnected && this.#scroller.above <= 0) this.#scrolled(); // A tall screen has room for more.
    });
  }

  async showNewest() {
    if (this.#hasNewer) return this.open();
    this.#scroller.toBottom();
  }

  /** Reads the range again. Rows that have not changed are left alone. */
  refresh() {
    return this.#queued(async () => {
      const size = Math.max(PAGE, this.messages.length);
      if (!this.#hasNewer) return this.#newest(this.#scroller.below < AHEAD_PX ? Math.min(size, 2 * PAGE) : size);
      const found = await this.#read("oldest", this.messages[0].id, size).catch(nullIfDeleted);
      if (found) this.#show(found.items, this.#hasOlder, found.more);
      else await this.#newest(PAGE);
    });
  }

  /**
   * Swaps the pending turn for its stored messages within one frame.
   * @param {Api.TurnAnswer} answer
   * @param {() => void} clearPending
   */
  settle({ message, reply }, clearPending) {
    return this.#queued(() =>
      this.#keepPosition(() => {
        clearPending();
        if (this.#hasNewer) return;
        const byId = new Map(
          [...this.messages, message, reply].filter((each) => !!each).map((each) => [each.id, each]),
        );
        this.#show([...byId.values()].slice(-KEPT), this.#hasOlder || byId.size > KEPT, false);
      }),
    );
  }

  /**
   * Runs one change at a time, so that a slow answer cannot undo a later one.
   * @param {() => void | Promise<void>} work
   */
  #queued(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * Returns a page in story order, whichever way it was read.
   * @param {"oldest" | "newest"} order
   * @param {string | null} start
   * @param {number} limit
   */
  async #read(order, start, limit) {
    const { items, next } = await api.get(`${this.#chat.path}/messages`, { order, start, limit });
    return { items: order === "newest" ? items.toReversed() : items, more: next !== null };
  }

  /** @param {number} limit */
  async #newest(limit) {
    const { items, more } = await this.#read("newest", null, limit);
    this.#show(items, more, false);
  }

  /** @param {string} id */
  async #around(id) {
    const found = await Promise.all([this.#read("newest", id, PAGE), this.#read("oldest", id, PAGE)]).catch(
      nullIfDeleted,
    );
    if (!found) return this.#newest(PAGE);
    const [older, newer] = found;
    this.#show([...older.items, ...newer.items.slice(1)], older.more, newer.more);
    const row = this.#shown.get(id)?.row;
    row?.scrollIntoView({ block: "center" });
    row?.focus({ preventScroll: true });
    for (const each of this.#rows.children) each.classList.toggle("found", each === row);
  }

  #scrolled() {
    const { above, below } = this.#scroller;
    this.#offerLatest();
    const older = this.#hasOlder && above < AHEAD_PX;
    if (this.#extending || !(older || (this.#hasNewer && below < AHEAD_PX))) return;
    this.#extending = true;
    this.#queued(() => this.#extend(older)).then(
      () => {
        this.#extending = false;
        this.#scrolled();
      },
      (error) => {
        showError(error);
        setTimeout(() => (this.#extending = false), 2000);
      },
    );
  }

  /** @param {boolean} older */
  async #extend(older) {
    const start = this.messages[older ? 0 : this.messages.length - 1].id;
    const found = await this.#read(older ? "newest" : "oldest", start, PAGE + 1).catch(nullIfDeleted);
    if (!found) return this.#newest(PAGE);
    const all = older ? [...found.items.slice(0, -1), ...this.messages] : [...this.messages, ...found.items.slice(1)];
    const trimmed = all.length > KEPT;
    if (older) this.#show(all.slice(0, KEPT), found.more, this.#hasNewer || trimmed);
    else this.#show(all.slice(-KEPT), this.#hasOlder || trimmed, found.more);
  }

  /**
   * At the very end the view follows new text. Anywhere else it holds still.
   * @param {() => void} change
   */
  #keepPosition(change) {
    if (this.#scroller.below < AT_END_PX && !this.#hasNewer) change();
    else this.#scroller.keepPosition(change);
  }

  /**
   * @param {Api.Message[]} messages
   * @param {boolean} hasOlder
   * @param {boolean} hasNewer
   */
  #show(messages, hasOlder, hasNewer) {
    this.#keepPosition(() =>
      keepingFocus(this.#rows, () => {
        [this.messages, this.#hasOlder, this.#hasNewer] = [messages, hasOlder, hasNewer];
        this.element.toggleAttribute("data-behind", hasNewer);
        const { character } = this.#chat;
        fill(
          this.#top,
          hasOlder ? skeleton() : [avatar(character, "large"), h("strong", character.name), h("p", w.beginning)],
        );
        this.#placeRows();
      }),
    );
    this.#offerLatest();
  }

  #offerLatest() {
    this.#latest.hidden = this.#scroller.below < NEAR_END_PX && !this.#hasNewer;
  }

  #placeRows() {
    const before = this.#shown;
    const lastId = !this.#hasNewer && this.messages.findLast((each) => !each.hidden)?.id;
    this.#shown = new Map(
      this.messages.map((message, index) => {
        const previous = this.messages[index - 1];
        const place = {
          last: message.id === lastId,
          newDay: previous ? !sameDay(previous.at, message.at) : !this.#hasOlder,
        };
        const { version, variant_index, variant_count, hidden, model, interrupted } = message;
        const state = [
          place.last,
          place.newDay,
          variant_index,
          variant_count,
          hidden,
          model,
          interrupted,
          version,
        ].join();
        const kept = before.get(message.id);
        return [message.id, kept?.state === state ? kept : { state, row: messageRow(this.#chat, message, place) }];
      }),
    );
    for (const [id, each] of before) if (this.#shown.get(id) !== each) each.row.remove();
    let next = this.#rows.firstChild;
    for (const { row } of this.#shown.values()) {
      if (row === next) next = row.nextSibling;
      else this.#rows.insertBefore(row, next);
    }
  }
}
