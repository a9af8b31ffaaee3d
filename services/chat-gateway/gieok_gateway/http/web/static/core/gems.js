// Holds the balance and the prices, which several views show.
import { api, asProblem } from "./api.js";
import { store } from "./store.js";
import { coalesced } from "./timing.js";

/** @import { Store } from "./store.js" */

/**
 * The wallet is null and the prices are empty until they are known. While the ledger is down, the last values stay.
 * @type {Store<{ wallet: Api.Wallet | null, prices: Record<string, number | undefined> }>}
 */
export const gems = store({ wallet: null, prices: {} });

export const refreshGems = coalesced(async () => {
  const [wallet, list] = await Promise.all([
    api.get("/wallet").catch(() => null),
    api.get("/prices").catch(() => null),
  ]);
  const prices = list && Object.fromEntries(list.items.map((each) => [each.reason, each.amount]));
  gems.value = { wallet: wallet ?? gems.value.wallet, prices: prices ?? gems.value.prices };
});

/** @param {string} reason */
export const priceOf = (reason) => gems.value.prices[reason];

/**
 * Calls `buy` with the price that is shown, which is 0 if none is. If that is refused, the new price is shown.
 * @template T
 * @param {string} reason
 * @param {(maxPrice: number) => Promise<T>} buy
 */
export async function atShownPrice(reason, buy) {
  try {
    return await buy(priceOf(reason) ?? 0);
  } catch (error) {
    const { code, price } = asProblem(error);
    if (code === "price_changed") gems.value = { ...gems.value, prices: { ...gems.value.prices, [reason]: price } };
    throw error;
  }
}
