// Adds and edits a block by hand.
import { api, newKey } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { formDialog } from "../../ui/dialog.js";
import { input, select, textarea, toggle } from "../../ui/fields.js";
import common from "../../words/common.js";
import w, { kinds, secrets, statuses } from "../../words/memory.js";

/** @import { Panel } from "./panel.js" */

/**
 * These kinds are the notes, as opposed to the summaries of the story.
 * @type {Api.Block["kind"][]}
 */
export const NOTE_KINDS = ["scene", "direction", "profile", "speech", "fact", "promise", "turning_point"];

/** @param {string} value */
const textField = (value) => textarea(w.text, "text", { value, required: true, maxlength: 8000, hint: w.inForceHint });
/** @param {boolean} checked */
const pinField = (checked) => toggle(w.pin, "pinned", { checked, hint: w.pinHint });

/**
 * @param {string} label
 * @param {string} placeholder
 * @param {Api.Block} block
 */
const phraseField = (label, placeholder, block) =>
  input(label, "when", { value: block.when, maxlength: 200, placeholder });

/** @param {Panel} panel */
export function addBlock({ chat, refresh }) {
  const key = newKey();
  return formDialog({
    title: w.addBlock,
    action: common.add,
    fields: [
      textField(""),
      select(
        w.category,
        "kind",
        NOTE_KINDS.map((kind) => [kind, kinds[kind]]),
        { value: "fact" },
      ),
      pinField(false),
    ],
    /** @param {{ kind: Api.Block["kind"], text: string, pinned?: string }} values */
    save: ({ kind, text, pinned }) => {
      /** @type {Api.Schema<"BlockDraft">} */
      const block = { kind, text, pinned: Boolean(pinned), status: kind === "promise" ? "pending" : null };
      return api.post(`${chat.path}/memory/blocks`, block, { key }).then(refresh);
    },
  });
}

/**
 * @param {Panel} panel
 * @param {`/conversations/${string}/memory/blocks/${string}`} path
 * @param {Api.Block} block
 */
export const editBlock = ({ refresh }, path, block) =>
  formDialog({
    title: w.editBlock,
    fields: [
      textField(block.text),
      block.kind === "promise" && [
        h(
          "div.pair",
          select(w.status, "status", Object.entries(statuses), { value: block.status }),
          input(w.due, "due", { type: "date", value: block.due }),
        ),
        phraseField(w.when, w.whenExample, block),
      ],
      block.kind === "fact" &&
        h(
          "div.pair",
          select(w.whoKnows, "unknown_to", [["", w.bothKnow], ...Object.entries(secrets)], { value: block.unknown_to }),
          phraseField(w.until, w.untilExample, block),
        ),
      pinField(block.pinned),
    ],
    /**
     * A field that the form has and leaves empty is cleared.
     * @param {Record<string, string>} values
     */
    save({ pinned, ...values }) {
      const fields = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value || null]));
      return api.patch(path, { ...fields, pinned: Boolean(pinned) }).then(refresh);
    },
  });
