// Shows the operator's page. The server checks every call, so hiding this page is only a convenience.
import { currentUser } from "../../core/session.js";
import { page, tabs } from "../../ui/layout.js";
import { empty } from "../../ui/states.js";
import w from "../../words/admin.js";
import common from "../../words/common.js";
import { featuredTab } from "./featured.js";
import { healthTab } from "./health.js";
import { modelsTab } from "./models.js";
import { pricesTab } from "./prices.js";
import { rulesTab } from "./rules.js";
import { usageTab } from "./usage.js";
import { usersTab } from "./users.js";

/** @import { Tab } from "../../ui/layout.js" */

/** @param {ViewContext} context */
export function adminView({ query }) {
  if (!currentUser().admin) return page({ title: common.admin }, empty("shield", w.adminsOnly));
  /** @type {Tab[]} */
  const entries = [
    ["users", w.users, usersTab],
    ["prices", w.prices, pricesTab],
    ["models", w.models, modelsTab],
    ["rules", w.rules, rulesTab],
    ["featured", w.featured, featuredTab],
    ["usage", w.usage, usageTab],
    ["health", w.health, healthTab],
  ];
  /** @param {string} name */
  const chosen = (name) => history.replaceState(null, "", `#/admin?tab=${name}`);
  return page({ title: common.admin }, tabs(common.admin, entries, { first: query.get("tab"), chosen }));
}
