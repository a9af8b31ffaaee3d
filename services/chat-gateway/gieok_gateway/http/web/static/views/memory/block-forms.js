// Adds and edits a block by hand.
import { api, newKey } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { formDialog } from "../../ui/dialog.js";
import { choices, input, select, textarea, toggle } from "../../ui/fields.js";
import common from "../../words/common.js";
import w, { kinds, statuses } from "../../words/memory.js";

/** @import { Panel } from "./panel.js" */

/**
 * These kinds are the notes, as opposed to the summaries of the story.
 * @type {Api.Block["kind"][]}
 */
export const NOTE_KINDS = ["profile", "speech", "fact", "promise", "turning_point"];

/** @param {string} value */
const textField = (value) => textarea(w.text, "text", { value, required: true, maxlength: 8000, hint: w.inForceHint });
/** @param {boolean} checked */
const pinField = (checked) => toggle(w.pin, "pinned", { checked, hint: w.pinHint });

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
      block.kind === "promise" &&
        h(
          "div.pair",
          choices(w.status, "status", Object.entries(statuses), { value: block.status }),
          input(w.due, "due", { type: "date", value: block.due }),
        ),
      pinField(block.pinned),
    ],
    /** @param {{ text: string, status?: Api.Block["status"], due?: string, pinned?: string }} values */
    save: ({ text, status, due, pinned }) =>
      api.patch(path, { text, status, due: due || null, pinned: Boolean(pinned) }).then(refresh),
  });
