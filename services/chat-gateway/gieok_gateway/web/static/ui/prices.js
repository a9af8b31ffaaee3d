import { h } from "../core/dom.js";
import { number } from "../core/format.js";
import w from "../words/common.js";
import { icon } from "./icons.js";

export const gemCount = (amount) =>
  h("span.gems", { role: "img", "aria-label": w.gems(amount) }, icon("gem"), number(amount));

/** What an action costs. Nothing if it is free. */
export const priceTag = (amount) => amount > 0 && gemCount(amount);

/** In a list of prices, where being free is worth saying. */
export const priceOrFree = (amount) => priceTag(amount) || h("span.hint", w.free);
