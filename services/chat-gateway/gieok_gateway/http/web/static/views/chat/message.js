// Shows one stored message with its controls.
import { h } from "../../core/dom.js";
import { clock, fullDay } from "../../core/format.js";
import { modelOf } from "../../core/gems.js";
import { avatar } from "../../ui/avatar.js";
import { busy, button, iconButton } from "../../ui/buttons.js";
import { menuButton } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { badge } from "../../ui/layout.js";
import { markdown } from "../../ui/markdown.js";
import w from "../../words/chat.js";
import common from "../../words/common.js";
import { messageMenu, selectVariant } from "./changes.js";
import { recalledInPlace, showGiven } from "./given.js";

/** @import { Chat } from "./chat.js" */
/** @import { IconName } from "../../ui/icons.js" */

const SWIPE_PX = 60;

/**
 * @param {Chat} chat
 * @param {Api.Message} message
 * @param {{ last: boolean, newDay: boolean }} place
 */
export function messageRow(chat, message, { last, newDay }) {
  const reply = message.role === "assistant";
  const bubble = h(
    "div.bubble",
    h("span.unseen", `${reply ? chat.character.name : common.you}: `),
    body(chat, message),
  );
  /** @param {string} name */
  const focus = (name) => ({ "data-focus": `${message.id} ${name}` });
  const tools = h(
    "div.tools",
    h("time", { datetime: message.at }, clock(message.at)),
    message.hidden && badge(w.hidden),
    message.variant_count > 1 && variants(chat, message, bubble, focus),
    last && !chat.readOnly && againButton(chat, reply, focus("again")),
    reply &&
      message.model &&
      button(h("span", w.remembered), () => void showGiven(chat, message), {
        look: "quiet remembered",
        symbol: "memory",
        "aria-label": w.remembered,
        title: w.remembered,
        ...focus("given"),
      }),
    menuButton(w.messageActions, () => messageMenu(chat, message, last), focus("menu")),
  );
  return h(
    "li",
    { tabindex: -1, "data-last": last && message.role },
    newDay && h("p.day", fullDay(message.at)),
    h(
      `div.message.${message.role}`,
      { "data-hidden": message.hidden },
      reply && avatar(chat.character, "small"),
      bubble,
      message.interrupted && h("p.caveat", icon("alert"), w.brokeOff),
      message.fallback &&
        h("p.caveat", icon("alert"), w.stoodIn(modelOf(message.chat_model)?.name ?? message.model ?? "")),
      message.shortened && h("p.caveat", icon("alert"), w.shortened),
      message.recall_skipped && h("p.caveat", icon("alert"), w.recallSkipped),
      tools,
    ),
  );
}

/**
 * @param {Chat} chat
 * @param {Api.Message} message
 */
function body(chat, message) {
  if (message.model !== "none") return markdown(message.text);
  return h("div.no-model", badge(w.noModel, "warn"), h("p", w.noModelText), recalledInPlace(chat, message));
}

/**
 * @param {Chat} chat
 * @param {boolean} reply
 * @param {Attributes} attributes
 */
function againButton(chat, reply, attributes) {
  const label = [h("span", { class: reply && "wide-only" }, reply ? w.again : w.getReply), chat.againPrice];
  return button(label, () => void chat.turns.regenerate(), {
    look: "quiet again",
    symbol: "retry",
    title: w.again,
    ...attributes,
  });
}

/**
 * Moves between variants by arrows, or by a swipe of the bubble. Neither makes a new variant, so neither spends gems.
 * @param {Chat} chat
 * @param {Api.Message} message
 * @param {HTMLElement} bubble
 * @param {(name: string) => Attributes} focus
 */
function variants(chat, message, bubble, focus) {
  const { variant_index: index, variant_count: total } = message;
  /** @param {number} step */
  const exists = (step) => index + step >= 0 && index + step < total;
  /** @param {number} step */
  const move = (step) => exists(step) && !chat.pending.value && selectVariant(chat, message, index + step);
  onSwipe(bubble, (step) => busy(bubble, () => move(step)));
  /**
   * @param {IconName} symbol
   * @param {string} label
   * @param {number} step
   */
  const arrow = (symbol, label, step) =>
    iconButton(symbol, label, () => move(step), { "aria-disabled": !exists(step), ...focus(symbol) });
  return h(
    "span.variants",
    arrow("back", w.previousVariant, -1),
    `${index + 1} / ${total}`,
    arrow("next", w.nextVariant, 1),
  );
}

/**
 * @param {HTMLElement} element
 * @param {(step: number) => void} swiped
 */
function onSwipe(element, swiped) {
  /** @type {number | null} */
  let from = null;
  const end = () => {
    from = null;
    element.style.translate = "";
  };
  element.classList.add("swipes");
  element.addEventListener("pointerdown", (event) => (from = event.pointerType === "touch" ? event.clientX : null));
  element.addEventListener("pointermove", (event) => {
    if (from !== null) element.style.translate = `${(event.clientX - from) / 3}px`;
  });
  element.addEventListener("pointercancel", end);
  element.addEventListener("pointerup", (event) => {
    if (from !== null && Math.abs(event.clientX - from) > SWIPE_PX) swiped(Math.sign(from - event.clientX));
    end();
  });
}
