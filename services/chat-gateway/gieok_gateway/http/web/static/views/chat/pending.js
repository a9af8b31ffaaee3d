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
  const typing = h("span.typing", { role: "img", "aria-label": w.writing }, h("i"), h("i"), h("i"));
  let frame = 0;

  function draw() {
    frame = 0;
    const reply = chat.pending.value?.reply;
    // The text so far is taken back if it turns out to be the model's thoughts.
    if (reply !== undefined) keepPosition(() => fill(bubble, reply ? markdown(reply, { unfinished: true }) : typing));
  }

  chat.pending.watch((turn) => {
    if (turn && element.firstChild) return void (frame ||= requestAnimationFrame(draw));
    // Another reply takes the place of the last reply, which the CSS hides meanwhile.
    element.toggleAttribute("data-replacing", turn?.userText === null);
    fill(bubble, typing);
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
