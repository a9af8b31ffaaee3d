// "What I remembered" shows the memories and past messages that a reply was given.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { dialog } from "../../ui/dialog.js";
import { badge, section } from "../../ui/layout.js";
import { loaded } from "../../ui/states.js";
import w from "../../words/chat.js";
import { kinds } from "../../words/memory.js";
import { quotes } from "../memory/quotes.js";

/** @import { Chat } from "./chat.js" */

/**
 * @param {Chat} chat
 * @param {Api.Message} message
 */
const read = (chat, message) => () => api.get(`${chat.path}/messages/${message.id}/given`);

/** @param {Api.Schema<"Remembered">[]} blocks */
function notes(blocks) {
  const groups = Object.entries(kinds).map(([kind, name]) => ({
    name,
    found: blocks.filter((block) => block.kind === kind),
  }));
  return (
    blocks.length > 0 &&
    h(
      "dl.given",
      groups.map(
        ({ name, found }) =>
          found.length > 0 && [
            h("dt", badge(name, "jade")),
            h(
              "dd",
              found.map((block) => h("p", block.text)),
            ),
          ],
      ),
    )
  );
}

/**
 * @param {Chat} chat
 * @param {Api.Schema<"RecalledView">} found
 * @param {() => void} [leave]
 */
function recalled(chat, { messages, memories }, leave) {
  if (!messages.length && !memories.length) return h("p.hint", w.nothingRecalled);
  return [notes(memories), quotes(chat, messages, leave)];
}

/**
 * @param {Chat} chat
 * @param {Api.Message} message
 */
export const recalledInPlace = (chat, message) =>
  loaded(read(chat, message), (given) => recalled(chat, given.recalled));

/**
 * @param {Chat} chat
 * @param {Api.Message} message
 */
export const showGiven = (chat, message) =>
  dialog(
    w.remembered,
    (close) =>
      loaded(read(chat, message), (given) => [
        section(
          w.recalledNow,
          null,
          message.recall_skipped ? h("p.hint", w.recallSkipped) : recalled(chat, given.recalled, close),
        ),
        given.standing.length > 0 && section(w.alwaysInMind, null, notes(given.standing)),
        h("p.hint", w.givenFooter(given.recent.length, message.model ?? "")),
      ]),
    { wide: true },
  );
