import { h } from "../../core/dom.js";
import { me } from "../../core/session.js";
import { button, linkButton } from "../../ui/buttons.js";
import { dialog } from "../../ui/dialog.js";
import common, { explain } from "../../words/common.js";
import w from "../../words/wallet.js";

/** Says what a 402 needs, and where gems come from. */
export const outOfGems = (problem) =>
  dialog(w.short(problem.required - problem.current), (close) => [
    h("p", `${explain(problem)} ${w.nothingLost}`),
    h("p.hint", me.value.admin ? w.grantYourself : w.askOperator),
    h(
      "div.actions",
      button(common.done, () => close(), { autofocus: true }),
      me.value.admin
        ? linkButton(w.toGrants, "/admin", { look: "primary" })
        : linkButton(w.toWallet, "/wallet", { look: "primary" }),
    ),
  ]);
