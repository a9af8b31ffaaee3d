import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { gems, priceOf } from "../core/gems.js";
import w from "../words/common.js";
import { icon } from "./icons.js";

export const gemCount = (amount) =>
  h("span.gems", { role: "img", "aria-label": w.gems(amount) }, icon("gem"), number(amount));

/** What an action costs. Nothing if it is free. */
export const priceTag = (amount) => amount > 0 && gemCount(amount);

/** A price tag that follows the price until `signal` aborts. */
export function livePrice(reason, signal) {
  const element = h("span.live-price");
  gems.watch(() => fill(element, priceTag(priceOf(reason))), signal);
  return element;
}

/** In a list of prices, where being free is worth saying. */
export const priceOrFree = (amount) => priceTag(amount) || h("span.hint", w.free);
