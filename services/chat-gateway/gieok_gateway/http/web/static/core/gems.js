// Holds the balance, the prices and the chat models, which several views show.
import { api, asProblem } from "./api.js";
import { store } from "./store.js";
import { coalesced } from "./timing.js";

/** @import { Store } from "./store.js" */

/**
 * The wallet is null and the prices are empty until they are known. While the ledger is down, the last values stay.
 * @type {Store<{ wallet: Api.Wallet | null, prices: Record<string, number | undefined>,
 *   models: Api.Schema<"ChatModelOffer">[] }>}
 */
export const gems = store({ wallet: null, prices: {}, models: [] });

export const refreshGems = coalesced(async () => {
  const [wallet, list, offers] = await Promise.all([
    api.get("/wallet").catch(() => null),
    api.get("/prices").catch(() => null),
    api.get("/chat-models").catch(() => null),
  ]);
  const prices = { ...gems.value.prices };
  for (const { reason, amount } of list?.items ?? []) prices[reason] = amount;
  for (const { id, price, regenerate_price } of offers?.items ?? []) {
    prices[replyReason("chat_message", id)] = price;
    prices[replyReason("regenerate", id)] = regenerate_price;
  }
  gems.value = { wallet: wallet ?? gems.value.wallet, prices, models: offers?.items ?? gems.value.models };
});

/**
 * Names the price of an action with one chat model.
 * @param {"chat_message" | "regenerate"} action
 * @param {string} modelId
 */
export const replyReason = (action, modelId) => `${action}@${modelId}`;

/** @param {string | null} id */
export const modelOf = (id) => gems.value.models.find((model) => model.id === id);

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
