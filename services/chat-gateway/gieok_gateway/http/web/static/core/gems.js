// The balance and the prices, which several views show.
import { api } from "./api.js";
import { store } from "./store.js";
import { coalesced } from "./timing.js";

/** The wallet is null and the prices are empty before they are known. While the ledger is down, the last known stay. */
export const gems = store({ wallet: null, prices: {} });

export const refreshGems = coalesced(async () => {
  const [wallet, list] = await Promise.all(["/wallet", "/prices"].map((path) => api.get(path).catch(() => null)));
  const prices = list && Object.fromEntries(list.items.map((each) => [each.reason, each.amount]));
  gems.value = { wallet: wallet ?? gems.value.wallet, prices: prices ?? gems.value.prices };
});

export const priceOf = (reason) => gems.value.prices[reason];

/** Calls `buy` with the price that is shown, which is 0 if none is. If that is refused, the new price is shown. */
export async function atShownPrice(reason, buy) {
  try {
    return await buy(priceOf(reason) ?? 0);
  } catch (error) {
    if (error.code === "price_changed")
      gems.value = { ...gems.value, prices: { ...gems.value.prices, [reason]: error.price } };
    throw error;
  }
}
