// Where the user types. The text outlives a reload and a failed send.
import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { gems, priceOf } from "../../core/gems.js";
import { drafts } from "../../core/session.js";
import { iconButton } from "../../ui/buttons.js";
import { icon } from "../../ui/icons.js";
import { gemCount } from "../../ui/prices.js";
import w from "../../words/chat.js";
import common from "../../words/common.js";
import { sendOnEnter } from "./enter.js";

export const MESSAGE_CHARACTERS = 32_000;
const touch = matchMedia("(pointer: coarse)"); // a phone's Enter is its only way to a new line

export function composer(chat) {
  const field = h("textarea", {
    rows: 1,
    value: drafts.get(chat.id),
    placeholder: chat.readOnly ? w.characterGone : w.placeholder(chat.character.name),
    "aria-label": w.message,
    disabled: chat.readOnly,
  });
  const notice = h("div.composer-notice", { role: "alert" });
  const cost = h("a.cost", { href: "#/wallet" });
  const keepKeyboard = { onpointerdown: (event) => event.preventDefault() };
  const actionButton = iconButton("asterisk", w.addAction, markAction, { disabled: chat.readOnly, ...keepKeyboard });
  const sendButton = iconButton("up", w.send, send, { look: "round primary", ...keepKeyboard });
  const stopButton = iconButton("stop", w.stop, () => chat.turns.stop(), { look: "round stop", ...keepKeyboard });
  let composing = false;
  let restored = false;

  function write(text) {
    field.value = text;
    typed();
  }

  function typed() {
    drafts.set(chat.id, field.value);
    sendButton.disabled = !field.value.trim();
    field.style.height = "auto";
    if (field.value) field.style.height = `${field.scrollHeight}px`;
    if (restored && !field.value) {
      restored = false;
      fill(notice);
      api.delete(`${chat.path}/draft`).catch(() => {}); // at worst it is offered once more
    }
  }

  function send() {
    if (composing) {
      // The send button was tapped mid-syllable. Unless it is committed, the keyboard types it again.
      field.blur();
      field.focus();
    }
    const text = field.value.trim();
    if (!text || chat.pending.value) return;
    if ([...text].length > MESSAGE_CHARACTERS) return tell(w.tooLong(MESSAGE_CHARACTERS));
    restored = false;
    fill(notice);
    write("");
    chat.turns.send(text);
  }

  function markAction() {
    const { selectionStart: start, selectionEnd: end } = field;
    field.focus();
    field.setRangeText(`*${field.value.slice(start, end)}*`, start, end);
    field.setSelectionRange(start + 1, end + 1);
    typed();
  }

  function tell(reason) {
    fill(
      notice,
      icon("alert"),
      h("span", reason),
      iconButton("close", common.close, () => fill(notice)),
    );
  }

  function giveBack(text, reason, { present }) {
    if (text && !present) write([text, field.value].filter(Boolean).join("\n"));
    restored = Boolean(text);
    tell(reason);
  }

  field.addEventListener("input", typed);
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionend", () => (composing = false));
  sendOnEnter(field, send, () => !touch.matches);
  chat.pending.watch((turn) => ([sendButton.hidden, stopButton.hidden] = [Boolean(turn), !turn]), chat.signal);
  gems.watch((known) => {
    const price = priceOf("chat_message");
    fill(cost, known && (price ? [h("span", w.perReply(price)), gemCount(known.wallet.balance)] : w.repliesFree));
    cost.hidden = !known;
    cost.toggleAttribute("data-short", known?.wallet.balance < price);
  }, chat.signal);
  requestAnimationFrame(() => {
    typed();
    if (!touch.matches && !document.querySelector("dialog:modal")) field.focus();
  });

  return {
    element: h(
      "footer.composer",
      notice,
      h("div.composer-box", actionButton, field, sendButton, stopButton),
      h("div.composer-foot", h("p", w.isAi(chat.character.name)), cost),
    ),

    /** Gives back the text of a turn that failed just now. */
    restore: (text, reason) => giveBack(text, reason, { present: field.value === text }),

    /** The server's copy of an earlier failure, which this browser may have kept too, and added to. */
    offerDraft: (text) => giveBack(text, w.unsent, { present: field.value.includes(text) }),

    /** The text that was given back did arrive after all. */
    withdraw(text) {
      restored = false;
      fill(notice);
      if (field.value.startsWith(text)) write(field.value.slice(text.length).trimStart());
    },
  };
}
