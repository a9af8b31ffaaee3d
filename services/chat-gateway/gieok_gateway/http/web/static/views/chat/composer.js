// Where the user types. The box shows the device's draft, so it is the same in every tab and after a reload.
import { api } from "../../core/api.js";
import { device } from "../../core/device.js";
import { fill, h } from "../../core/dom.js";
import { iconButton } from "../../ui/buttons.js";
import { icon } from "../../ui/icons.js";
import w from "../../words/chat.js";
import common from "../../words/common.js";
import { costLine } from "./cost.js";
import { sendOnEnter } from "./enter.js";

export const MESSAGE_CHARACTERS = 32_000;
const DOUBLE_TAP_MS = 700;
const touch = matchMedia("(pointer: coarse)"); // a phone's Enter is its only way to a new line

export function composer(chat) {
  const { draft } = chat;
  const field = h("textarea", {
    rows: 1,
    placeholder: chat.readOnly ? w.characterGone : w.placeholder(chat.character.name),
    "aria-label": w.message,
    disabled: chat.readOnly,
  });
  const notice = h("div.composer-notice", { role: "alert" });
  const keepKeyboard = { onpointerdown: (event) => event.preventDefault() };
  const actionButton = iconButton("asterisk", w.addAction, markAction, { disabled: chat.readOnly, ...keepKeyboard });
  const sendButton = iconButton("up", w.send, unlessResting(send), { look: "round primary", ...keepKeyboard });
  const stopButton = iconButton(
    "stop",
    w.stop,
    unlessResting(() => chat.turns.stop()),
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
    holdsUnsent = draft.givenBack.length > 0;
    if (held && !holdsUnsent) fill(notice);
    if (!held && holdsUnsent && !notice.firstChild) tell(w.unsent);
  }

  function typed() {
    draft.text = field.value;
    if (field.value || !holdsUnsent) return;
    draft.moveOn();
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
    if ([...text].length > MESSAGE_CHARACTERS) return tell(w.tooLong(MESSAGE_CHARACTERS));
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

  field.addEventListener("input", typed);
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionend", () => (composing = false));
  sendOnEnter(field, send, () => !touch.matches);
  alternate(sendButton, stopButton, chat);
  chat.pending.watch((turn) => turn?.reply === "" && fill(notice), chat.signal);
  device.watch(show, chat.signal);
  requestAnimationFrame(() => {
    show();
    if (!touch.matches && !document.querySelector("dialog:modal")) field.focus();
  });

  return {
    tell,
    element: h(
      "footer.composer",
      notice,
      h("div.composer-box", actionButton, field, sendButton, stopButton),
      h("div.composer-foot", h("p", w.isAi(chat.character.name)), costLine(tell, chat.signal)),
    ),
  };
}

const unlessResting = (action) => (button) => button.ariaDisabled !== "true" && action();

/** Send and Stop share a place. The one that appears rests a moment, or a double tap would press both. */
function alternate(sendButton, stopButton, { pending, signal }) {
  stopButton.hidden = true;
  let timer;
  pending.watch((turn) => {
    const [shown, other] = turn ? [stopButton, sendButton] : [sendButton, stopButton];
    if (!shown.hidden) return;
    [shown.hidden, other.hidden, shown.ariaDisabled] = [false, true, "true"];
    clearTimeout(timer);
    timer = setTimeout(() => (shown.ariaDisabled = null), DOUBLE_TAP_MS);
  }, signal);
}
