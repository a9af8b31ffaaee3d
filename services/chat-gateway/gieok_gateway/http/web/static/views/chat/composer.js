// The composer is where the user types. It shows the device's draft, so it is the same in every tab and after a reload.
import { api } from "../../core/api.js";
import { device } from "../../core/device.js";
import { fill, h } from "../../core/dom.js";
import { iconButton } from "../../ui/buttons.js";
import { icon } from "../../ui/icons.js";
import w from "../../words/chat.js";
import common from "../../words/common.js";
import { costLine } from "./cost.js";
import { modelButton } from "./model.js";
import { sendOnEnter } from "./enter.js";

/** @import { Chat } from "./chat.js" */

export const MESSAGE_CHARACTERS = 32_000;
const DOUBLE_TAP_MS = 700;
const touch = matchMedia("(pointer: coarse)"); // On a phone, Enter is the only way to make a new line.

/**
 * @param {Chat} chat
 * @returns {{ element: HTMLElement, showNotice: (text: string) => void }}
 */
export function composer(chat) {
  const { draft } = chat;
  const field = h("textarea", {
    rows: 1,
    placeholder: chat.readOnly ? w.characterGone : w.placeholder(chat.character.name),
    "aria-label": w.message,
    disabled: chat.readOnly,
  });
  const notice = h("div.composer-notice", { role: "alert" });
  /** @type {Listeners} */
  const keepKeyboard = { onpointerdown: (event) => event.preventDefault() };
  const actionButton = iconButton("asterisk", w.addAction, markAction, { disabled: chat.readOnly, ...keepKeyboard });
  const sendButton = iconButton("up", w.send, unlessDisabled(send), { look: "round primary", ...keepKeyboard });
  const stopButton = iconButton(
    "stop",
    w.stop,
    unlessDisabled(() => chat.turns.stop()),
    { look: "round stop", ...keepKeyboard },
  );
  let composing = false;
  let holdsUnsent = false;

  function show() {
    if (field.value !== draft.text) field.value = draft.text;
    sendButton.disabled = !field.value.trim();
    field.style.height = "auto";
    if (field.value) field.style.height = `${field.scrollHeight}px`;
    const held = holdsUnsent;
    holdsUnsent = draft.restored.length > 0;
    if (held && !holdsUnsent) fill(notice);
    if (!held && holdsUnsent && !notice.firstChild) showNotice(w.unsent);
  }

  function typed() {
    draft.text = field.value;
    if (field.value || !holdsUnsent) return;
    draft.dismissRestored();
    api.delete(`${chat.path}/draft`).catch(() => {}); // At worst another device offers it.
  }

  function send() {
    if (composing) {
      // The send button was tapped mid-syllable. Unless it is committed, the keyboard types it again.
      field.blur();
      field.focus();
    }
    const text = field.value.trim();
    if (!text || chat.pending.value) return;
    if (Array.from(text).length > MESSAGE_CHARACTERS) return showNotice(w.tooLong(MESSAGE_CHARACTERS));
    void chat.turns.send(text);
  }

  function markAction() {
    const { selectionStart: start, selectionEnd: end } = field;
    field.focus();
    field.setRangeText(`*${field.value.slice(start, end)}*`, start, end);
    field.setSelectionRange(start + 1, end + 1);
    typed();
  }

  /** @param {string} reason */
  function showNotice(reason) {
    fill(
      notice,
      icon("alert"),
      h("span", reason),
      iconButton("close", common.close, () => fill(notice)),
    );
  }

  field.addEventListener("input", typed);
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionend", () => (composing = false));
  sendOnEnter(field, send, () => !touch.matches);
  swapSendAndStop(sendButton, stopButton, chat);
  chat.pending.watch((turn) => turn?.reply === "" && fill(notice), chat.signal);
  device.watch(show, chat.signal);
  requestAnimationFrame(() => {
    show();
    if (!touch.matches && !document.querySelector("dialog:modal")) field.focus();
  });

  return {
    showNotice,
    element: h(
      "footer.composer",
      notice,
      h("div.composer-box", actionButton, field, sendButton, stopButton),
      h("div.composer-foot", h("p", w.isAi(chat.character.name)), modelButton(chat), costLine(chat, showNotice)),
    ),
  };
}

/** @type {(action: () => unknown) => (button: HTMLElement) => unknown} */
const unlessDisabled = (action) => (button) => button.ariaDisabled !== "true" && action();

/**
 * Send and Stop share a place. The one that appears is disabled for a moment, or a double tap would press both.
 * @param {HTMLElement} sendButton
 * @param {HTMLElement} stopButton
 * @param {Chat} chat
 */
function swapSendAndStop(sendButton, stopButton, { pending, signal }) {
  stopButton.hidden = true;
  let timer = 0;
  pending.watch((turn) => {
    const [shown, other] = turn ? [stopButton, sendButton] : [sendButton, stopButton];
    if (!shown.hidden) return;
    [shown.hidden, other.hidden, shown.ariaDisabled] = [false, true, "true"];
    clearTimeout(timer);
    timer = setTimeout(() => (shown.ariaDisabled = null), DOUBLE_TAP_MS);
  }, signal);
}
