// Shows the balance by kind, what expires when, the prices and the statement.
import { api, download } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { fromNow, moment, number } from "../../core/format.js";
import { refreshGems } from "../../core/gems.js";
import { onLive } from "../../core/live.js";
import { button } from "../../ui/buttons.js";
import { icon } from "../../ui/icons.js";
import { page, row, section } from "../../ui/layout.js";
import { gemCount, priceOrFree } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import common from "../../words/common.js";
import w, { gemKinds, reasonOf } from "../../words/wallet.js";
import { statement } from "./statement.js";

const EXPIRIES_SHOWN = 5;
const KINDS = /** @type {const} */ (["daily", "free", "paid"]);

/** @param {Api.Wallet} wallet */
export const balanceCard = ({ balance, held, by_kind }) =>
  h(
    "div.balance-card",
    h("p.total", { role: "img", "aria-label": common.gems(balance) }, icon("gem"), number(balance)),
    h("small", held ? w.held(held) : w.order),
    h(
      "div.shares",
      KINDS.map((kind) => by_kind[kind] > 0 && h("i", { "data-kind": kind, style: { flex: by_kind[kind] } })),
    ),
    h(
      "dl",
      KINDS.map((kind) => h("div", { "data-kind": kind }, h("dt", gemKinds[kind]), h("dd", number(by_kind[kind])))),
    ),
  );

/** @param {ViewContext} context */
export function walletView({ signal }) {
  void refreshGems();
  const summary = loaded(
    () => Promise.all([api.get("/wallet"), api.all("/prices")]),
    ([wallet, prices]) => [
      balanceCard(wallet),
      wallet.expiring.length > 0 &&
        section(
          w.expiring,
          null,
          h(
            "ul.rows",
            wallet.expiring
              .slice(0, EXPIRIES_SHOWN)
              .map((lot) =>
                row(
                  null,
                  gemKinds[lot.kind],
                  `${fromNow(lot.expires_at)} · ${moment(lot.expires_at)}`,
                  gemCount(lot.amount),
                ),
              ),
          ),
        ),
      section(
        w.prices,
        null,
        h(
          "ul.rows.tight",
          prices.map(({ reason, amount }) => row(null, reasonOf(reason), null, priceOrFree(amount))),
        ),
      ),
    ],
  );
  const save = button("CSV", () => download("/wallet/statement.csv", "gem-statement.csv"), {
    look: "quiet",
    symbol: "download",
  });
  const entries = statement("/wallet/statement");
  onLive(["wallet", "prices"], summary.reload, signal);
  onLive(["wallet"], entries.reload, signal);
  return page({ title: common.wallet }, summary, section(w.statement, save, entries));
}
