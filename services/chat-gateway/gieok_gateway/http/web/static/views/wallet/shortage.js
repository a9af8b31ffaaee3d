import { h } from "../../core/dom.js";
import { currentUser } from "../../core/session.js";
import { button, linkButton } from "../../ui/buttons.js";
import { dialog } from "../../ui/dialog.js";
import common, { explain } from "../../words/common.js";
import w from "../../words/wallet.js";

/** @import { Problem } from "../../core/api.js" */

/**
 * Says how many gems are missing, and where gems come from.
 * @param {Problem} problem
 */
export const outOfGems = (problem) =>
  dialog(w.short(problem.required - problem.current), (close) => [
    h("p", `${explain(problem)} ${w.nothingLost}`),
    h("p.hint", currentUser().admin ? w.grantYourself : w.askOperator),
    h(
      "div.actions",
      button(common.done, () => close(), { autofocus: true }),
      currentUser().admin
        ? linkButton(w.toGrants, "/admin", { look: "primary" })
        : linkButton(w.toWallet, "/wallet", { look: "primary" }),
    ),
  ]);
