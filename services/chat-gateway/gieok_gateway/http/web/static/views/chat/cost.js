// What a reply costs, beside the balance.
import { fill, h } from "../../core/dom.js";
import { gems, priceOf } from "../../core/gems.js";
import { gemCount } from "../../ui/prices.js";
import w from "../../words/chat.js";

/** The line is small, so a rise is also passed to `tell`. */
export function costLine(tell, signal) {
  const element = h("a.cost", { href: "#/wallet" });
  let shown;
  gems.watch(({ wallet }) => {
    const price = priceOf("chat_message");
    if (price > shown) tell(w.priceRose(price));
    shown = price;
    fill(element, price ? [h("span", w.perReply(price)), wallet && gemCount(wallet.balance)] : w.repliesFree);
    element.hidden = price === undefined;
    element.toggleAttribute("data-short", wallet?.balance < price);
  }, signal);
  return element;
}
