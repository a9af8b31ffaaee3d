// Adding and editing a block by hand.
import { api, newKey } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { ask } from "../../ui/dialog.js";
import { choices, input, select, textarea, toggle } from "../../ui/fields.js";
import common from "../../words/common.js";
import w, { kinds, statuses } from "../../words/memory.js";

export const LASTING = ["profile", "speech", "fact", "promise", "turning_point"];

const textField = (value) => textarea(w.text, "text", { value, required: true, maxlength: 8000, hint: w.inForceHint });
const pinField = (checked) => toggle(w.pin, "pinned", { checked, hint: w.pinHint });

export function addBlock({ chat, refresh }) {
  const key = newKey();
  return ask({
    title: w.addBlock,
    action: common.add,
    fields: [
      textField(""),
      select(
        w.category,
        "kind",
        LASTING.map((kind) => [kind, kinds[kind]]),
        { value: "fact" },
      ),
      pinField(false),
    ],
    save: ({ kind, text, pinned }) => {
      const block = { kind, text, pinned: Boolean(pinned), status: kind === "promise" ? "pending" : null };
      return api.post(`${chat.path}/memory/blocks`, block, { key }).then(refresh);
    },
  });
}

export const editBlock = ({ refresh }, path, block) =>
  ask({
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
    save: ({ text, status, due, pinned }) =>
      api.patch(path, { text, status, due: due || null, pinned: Boolean(pinned) }).then(refresh),
  });
