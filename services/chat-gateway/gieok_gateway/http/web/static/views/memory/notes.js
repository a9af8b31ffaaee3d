// The first tab shows how full memory is, and its notes by category.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number } from "../../core/format.js";
import { language } from "../../core/language.js";
import { button } from "../../ui/buttons.js";
import { copy } from "../../ui/copy.js";
import { confirm, formDialog, menuButton } from "../../ui/dialog.js";
import { textarea } from "../../ui/fields.js";
import { empty, meter } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import common from "../../words/common.js";
import w, { kinds } from "../../words/memory.js";
import { blockCard, collapsedList } from "./block.js";
import { addBlock, NOTE_KINDS } from "./block-forms.js";

/** @import { Panel } from "./panel.js" */
/** @import { MenuItems } from "../../ui/dialog.js" */

/**
 * @param {Panel} panel
 * @param {Api.Memory} memory
 */
export function notesTab(panel, memory) {
  const pinnedFirst = memory.blocks.toReversed().toSorted((a, b) => Number(b.pinned) - Number(a.pinned));
  const groups = NOTE_KINDS.map((kind) => ({
    kind,
    blocks: pinnedFirst.filter((block) => block.kind === kind),
  })).filter(({ blocks }) => blocks.length);
  return [
    status(panel, memory),
    groups.length
      ? groups.map(({ kind, blocks }) =>
          h(
            "section.group",
            { "data-kind": kind },
            h("h3", kinds[kind], h("span", number(blocks.length))),
            collapsedList(panel, kind, "ul.blocks", blocks, (block) => h("li", blockCard(panel, block))),
          ),
        )
      : empty("memory", w.nothingYet, w.nothingYetText),
  ];
}

/**
 * @param {Panel} panel
 * @param {Api.Memory} memory
 */
function status(panel, { usage, turns_until_summary, pending, provisional }) {
  const { view } = panel;
  view.mostPending = pending && Math.max(view.mostPending, pending);
  return h(
    "div.memory-status",
    h(
      "p",
      h("strong", w.used(Math.round((100 * usage.tokens) / usage.budget))),
      h("span", w.nextSummary(turns_until_summary)),
    ),
    meter(w.tokens(usage.tokens, usage.budget), usage.tokens, usage.budget),
    pending > 0 && h("p.working", { role: "status" }, w.catchingUp(pending)),
    provisional > 0 && h("p", w.provisional(provisional)),
    view.mostPending > 20 && meter(w.catchingUp(pending), view.mostPending - pending, view.mostPending),
    h(
      "div.actions",
      h("small", w.tokens(usage.tokens, usage.budget)),
      button(common.add, () => void addBlock(panel), { look: "quiet", symbol: "plus", "data-focus": "add" }),
      menuButton(w.memoryActions, () => memoryMenu(panel), { "data-focus": "menu" }),
    ),
  );
}

/**
 * @param {Panel} panel
 * @returns {MenuItems}
 */
function memoryMenu({ chat, refresh }) {
  const path = /** @type {const} */ (`${chat.path}/memory`);
  async function editAll() {
    const { text, version } = await api.get(`${path}/text`, { language });
    const fields = textarea(w.memory, "text", { value: text, rows: 14, hint: w.editAllHint, spellcheck: "false" });
    if (
      await formDialog({
        title: w.editAll,
        wide: true,
        fields,
        save: (values) => api.put(`${path}/text`, { text: values.text, version }),
      })
    )
      toast(common.saved);
    await refresh();
  }
  const reset = () =>
    confirm({
      title: w.reset,
      text: w.resetText,
      action: w.reset,
      look: "danger",
      async save() {
        await api.delete(path);
        for (const { key } of chat.draft.restored) chat.draft.settle(key);
        await refresh();
      },
    });
  return [
    { symbol: "copy", label: w.copyAll, run: async () => copy((await api.get(`${path}/text`, { language })).text) },
    { symbol: "edit", label: w.editAll, run: editAll },
    { symbol: "trash", label: w.reset, run: reset, danger: true },
  ];
}
