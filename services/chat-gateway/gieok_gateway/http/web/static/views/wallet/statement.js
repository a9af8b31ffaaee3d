import { h } from "../../core/dom.js";
import { moment, number } from "../../core/format.js";
import { row } from "../../ui/layout.js";
import { paged } from "../../ui/states.js";
import w, { entryTypes, reasonOf } from "../../words/wallet.js";

/**
 * Gems leave the balance when they are held, so the spend that follows a hold changes nothing and is not shown.
 * @param {"/wallet/statement" | `/admin/users/${string}/statement`} path
 */
export const statement = (path) =>
  paged(path, {
    none: () => h("p.card.hint", w.noEntries),
    item: (entry) =>
      entry.change !== 0 &&
      row(
        null,
        [reasonOf(entry.reason), entryTypes[entry.type] && ` · ${entryTypes[entry.type]}`],
        [moment(entry.at), entry.note && ` · ${entry.note}`],
        h(
          "div.change",
          h("b", { "data-gain": entry.change > 0 }, `${entry.change > 0 ? "+" : "−"}${number(Math.abs(entry.change))}`),
          h("small", w.left(entry.balance_after)),
        ),
      ),
  });
