// One Enter sends a Korean message once and whole.
//
// Korean is typed with its last syllable still being composed. Enter commits that syllable, and browsers
// report it in three ways: a composing keydown and then a plain one, only the composing one, or (Safari) the
// end of the composition and then a keydown with code 229. In Japanese and Chinese, and when a Hanja is
// picked, the same Enter only chooses the word, and must not send.

const ENDS_IN_HANGUL = /\p{Script=Hangul}$/u;

/**
 * `send` may be called twice for one Enter: the first call empties the field, and it must ignore an empty one.
 * @param {HTMLTextAreaElement} field
 * @param {() => void} send
 * @param {() => boolean} enabled
 */
export function sendOnEnter(field, send, enabled) {
  let enterWaits = false;
  let committed = "";

  field.addEventListener("keydown", (event) => {
    const enter = event.key === "Enter" || (event.key === "Process" && event.code.endsWith("Enter"));
    const sends = enter && !event.shiftKey && (enabled() || event.ctrlKey || event.metaKey);
    enterWaits = sends && event.isComposing;
    if (!sends || event.isComposing) return;
    event.preventDefault();
    if (event.keyCode !== 229 || ENDS_IN_HANGUL.test(committed)) send();
  });

  field.addEventListener("compositionend", (event) => {
    committed = event.data;
    if (enterWaits && ENDS_IN_HANGUL.test(committed)) setTimeout(send);
    enterWaits = false;
  });
}
