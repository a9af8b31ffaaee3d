// Shows the turn under way: the user's message, and the reply as it is written.
import { fill, h } from "../../core/dom.js";
import { avatar } from "../../ui/avatar.js";
import { markdown } from "../../ui/markdown.js";
import w from "../../words/chat.js";

/** @import { Chat } from "./chat.js" */

/**
 * `keepPosition(change)` makes a change without moving what the user is reading.
 * @param {Chat} chat
 * @param {(change: () => void) => void} keepPosition
 */
export function pendingTurn(chat, keepPosition) {
  const element = h("div.pending");
  const bubble = h("div.bubble");
  let frame = 0;

  function draw() {
    frame = 0;
    const reply = chat.pending.value?.reply;
    if (reply) keepPosition(() => fill(bubble, markdown(reply, { unfinished: true })));
  }

  chat.pending.watch((turn) => {
    if (turn && element.firstChild) return void (frame ||= requestAnimationFrame(draw));
    // Another reply takes the place of the last reply, which the CSS hides meanwhile.
    element.toggleAttribute("data-replacing", turn?.userText === null);
    fill(bubble, h("span.typing", { role: "img", "aria-label": w.writing }, h("i"), h("i"), h("i")));
    fill(
      element,
      turn && [
        turn.userText && h("div.message.user", h("div.bubble", markdown(turn.userText))),
        h("div.message.assistant", { "aria-busy": true }, avatar(chat.character, "small"), bubble),
      ],
    );
  }, chat.signal);
  return element;
}
