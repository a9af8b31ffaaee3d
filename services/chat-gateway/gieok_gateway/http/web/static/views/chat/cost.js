// Shows what a reply costs, beside the balance.
import { fill, h } from "../../core/dom.js";
import { gems, priceOf } from "../../core/gems.js";
import { gemCount } from "../../ui/prices.js";
import w from "../../words/chat.js";

/**
 * The line is easy to miss, so a rise in the price is also passed to `showNotice`.
 * @param {(text: string) => void} showNotice
 * @param {AbortSignal} signal
 */
export function costLine(showNotice, signal) {
  const element = h("a.cost", { href: "#/wallet" });
  let shown = Infinity;
  gems.watch(({ wallet }) => {
    const price = priceOf("chat_message");
    element.hidden = price === undefined;
    if (price === undefined) return;
    if (price > shown) showNotice(w.priceRose(price));
    shown = price;
    fill(element, price ? [h("span", w.perReply(price)), wallet && gemCount(wallet.balance)] : w.repliesFree);
    element.toggleAttribute("data-short", wallet !== null && wallet.balance < price);
  }, signal);
  return element;
}
