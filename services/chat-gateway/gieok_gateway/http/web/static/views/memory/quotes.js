import { h } from "../../core/dom.js";
import { day } from "../../core/format.js";
import { icon } from "../../ui/icons.js";
import { plain } from "../../ui/markdown.js";
import common from "../../words/common.js";
import w from "../../words/memory.js";

/** @import { Chat } from "../chat/chat.js" */

/**
 * Lists past messages, each of which leads to its place in the chat. `leave` closes whatever shows them.
 * @param {Chat} chat
 * @param {Api.Schema<"Quoted">[]} messages
 * @param {() => void} [leave]
 */
export function quotes(chat, messages, leave) {
  /** @param {Api.Schema<"Quoted">} message */
  const quote = (message) => {
    const onclick = () => {
      leave?.();
      void chat.jumpTo(message);
    };
    return h(
      "li",
      h(
        "button.quote",
        { title: w.jump, onclick },
        h("small", h("b", message.role === "user" ? common.you : chat.character.name), day(message.at)),
        h("span", plain(message.text)),
        icon("next"),
      ),
    );
  };
  return messages.length > 0 && h("ul.quotes", messages.map(quote));
}
