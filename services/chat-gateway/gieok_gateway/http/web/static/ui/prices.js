import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { gems, priceOf } from "../core/gems.js";
import w from "../words/common.js";
import { icon } from "./icons.js";

/** @param {number} amount */
export const gemCount = (amount) =>
  h("span.gems", { role: "img", "aria-label": w.gems(amount) }, icon("gem"), number(amount));

/** Shows what an action costs, or nothing if it is free. */
export const priceTag = (amount = 0) => amount > 0 && gemCount(amount);

/**
 * Makes a price tag that follows the price until `signal` aborts.
 * @param {string} reason
 * @param {AbortSignal} signal
 */
export function livePrice(reason, signal) {
  const element = h("span.live-price");
  gems.watch(() => fill(element, priceTag(priceOf(reason))), signal);
  return element;
}

/**
 * Shows a price in a list, where it is worth saying that something is free.
 * @param {number} [amount]
 */
export const priceOrFree = (amount) => priceTag(amount) || h("span.hint", w.free);
