// Chooses the summary model, at the price that is shown for it.
import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { choices, toggle } from "../../ui/fields.js";
import common from "../../words/common.js";
import w from "../../words/memory.js";

/**
 * Its `refresh` shows new prices in place, so the rest of the form keeps its text.
 * @param {Api.Schema<"SettingsInForce">} settings
 * @param {Api.Schema<"SummaryModelOffer">[]} models
 */
export function summaryModelField(settings, models) {
  const inUse = settings.effective.summary_model;
  const labels = new Map(models.map(({ id }) => [id, h("small")]));
  /** @type {[string, Child][]} */
  const options = models.map(({ id, name }) => [
    id,
    [h("b", id === "default" ? w.defaultModel : name), labels.get(id)],
  ]);
  const rise = h("div.card.form");
  /** @type {Map<string | undefined, number>} */
  const prices = new Map();

  /** @param {Api.Schema<"SummaryModelOffer">[]} offers */
  function show(offers) {
    const before = prices.get(inUse);
    for (const { id, gems_per_1000_tokens: price } of offers) {
      prices.set(id, price);
      labels.get(id)?.replaceChildren(price ? w.modelPrice(price) : common.free);
    }
    const [agreed, now = 0] = [settings.summary_price, prices.get(inUse)];
    const rose = agreed !== null && now > agreed;
    rise.hidden = !rose;
    if (now === before) return;
    fill(rise, rose && [h("p.hint", w.modelPriceRose(agreed, now)), toggle(w.acceptPrice, "accept_price")]);
  }
  show(models);

  return {
    element: [
      choices(w.summaryModel, "summary_model", options, { value: inUse, look: "options" }),
      rise,
      models.length > 1 && h("p.hint", w.modelHint),
    ],
    /** @param {string} [id] */
    priceOf: (id) => prices.get(id),
    refresh: () => api.all("/summary-models").then(show),
  };
}
