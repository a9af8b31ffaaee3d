// Shows one block of memory with its menu.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { day } from "../../core/format.js";
import { button } from "../../ui/buttons.js";
import { copy } from "../../ui/copy.js";
import { confirmDeletion, menuButton } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { badge } from "../../ui/layout.js";
import common from "../../words/common.js";
import w, { secrets, statuses } from "../../words/memory.js";
import { editBlock } from "./block-forms.js";
import { showSources } from "./sources.js";

/** @import { Panel } from "./panel.js" */
/** @import { MenuItems } from "../../ui/dialog.js" */

const SHOWN_AT_FIRST = 12;
const STATUS_LOOKS = { pending: "warn", standing: "jade", kept: "jade", cancelled: undefined, lapsed: undefined };

/**
 * @param {Panel} panel
 * @param {Api.Block} block
 */
export function blockCard(panel, block) {
  const { chat, refresh } = panel;
  const path = /** @type {const} */ (`${chat.path}/memory/blocks/${block.id}`);
  const warning = block.kind === "episode" || block.kind === "arc" ? w.forgetAllText : w.forgetText;
  /** @returns {MenuItems} */
  const items = () => [
    { symbol: "edit", label: common.edit, run: () => editBlock(panel, path, block) },
    {
      symbol: "pin",
      label: block.pinned ? w.unpin : w.pin,
      run: () => api.patch(path, { pinned: !block.pinned }).then(refresh),
    },
    { symbol: "chat", label: w.showSources, run: () => showSources(chat, block) },
    { symbol: "copy", label: common.copy, run: () => copy(block.text) },
    {
      symbol: "trash",
      label: common.delete,
      run: () => confirmDeletion(w.forget, warning, () => api.delete(path).then(refresh)),
      danger: true,
    },
  ];
  const marks = [
    block.pinned && badge([icon("pin"), w.pinned], "accent"),
    block.status && badge(statuses[block.status], STATUS_LOOKS[block.status]),
    block.unknown_to && badge(secrets[block.unknown_to], "warn"),
    block.when && h("span", block.kind === "promise" ? block.when : w.temporary(block.when)),
    block.due && h("span", w.dueOn(day(block.due))),
    block.by_hand && h("span", w.yours),
    !block.in_prompt && !block.parent_id && h("span", w.whenRelevant),
  ].filter(Boolean);
  return h(
    "div.block",
    { "data-status": block.status },
    h(
      "button.block-text",
      { title: w.showSources, "data-focus": `${block.id} text`, onclick: () => showSources(chat, block) },
      block.text,
    ),
    menuButton(w.blockActions, items, { "data-focus": block.id }),
    marks.length > 0 && h("small", marks),
  );
}

/**
 * Shows only the start of a list until the user asks for the rest.
 * @param {Panel} panel
 * @param {string} name
 * @param {`${"ul" | "ol"}.${string}`} selector
 * @param {Api.Block[]} items
 * @param {(block: Api.Block) => HTMLElement} render
 */
export function collapsedList({ view }, name, selector, items, render) {
  const whole = view.unfolded.has(name) || items.length <= SHOWN_AT_FIRST;
  const list = h(selector, (whole ? items : items.slice(0, SHOWN_AT_FIRST)).map(render));
  /** @param {HTMLElement} more */
  const showAll = (more) => {
    view.unfolded.add(name);
    list.append(...items.slice(SHOWN_AT_FIRST).map(render));
    more.remove();
  };
  return [list, !whole && button(w.showAll(items.length), showAll, { look: "more" })];
}
