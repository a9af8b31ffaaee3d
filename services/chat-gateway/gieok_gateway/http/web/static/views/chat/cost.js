// Shows what a reply costs, beside the balance.
import { fill, h } from "../../core/dom.js";
import { gems, priceOf } from "../../core/gems.js";
import { gemCount } from "../../ui/prices.js";
import w from "../../words/chat.js";

/** @import { Chat } from "./chat.js" */

/**
 * The line is easy to miss, so a rise in the price is also passed to `showNotice`.
 * @param {Chat} chat
 * @param {(text: string) => void} showNotice
 */
export function costLine(chat, showNotice) {
  const element = h("a.cost", { href: "#/wallet" });
  let shown = Infinity;
  chat.watchPrices(() => {
    const [{ wallet }, price] = [gems.value, priceOf(chat.reasonFor("chat_message"))];
    element.hidden = price === undefined;
    if (price === undefined) return;
    if (price > shown) showNotice(w.priceRose(price));
    shown = price;
    fill(element, price ? [h("span", w.perReply(price)), wallet && gemCount(wallet.balance)] : w.repliesFree);
    element.toggleAttribute("data-short", wallet !== null && wallet.balance < price);
  });
  return element;
}
