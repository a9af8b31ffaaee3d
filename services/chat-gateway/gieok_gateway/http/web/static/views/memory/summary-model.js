// Choosing the summary model, at the price that is shown for it.
import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { choices, toggle } from "../../ui/fields.js";
import common from "../../words/common.js";
import w from "../../words/memory.js";

/** `settings` is the API's answer. `refresh` shows new prices in place, so the rest of the form keeps its text. */
export function summaryModelField(settings, models) {
  const inUse = settings.effective.summary_model;
  const labels = new Map(models.map(({ id }) => [id, h("small")]));
  const options = models.map(({ id, name }) => [
    id,
    [h("b", id === "default" ? w.defaultModel : name), labels.get(id)],
  ]);
  const rise = h("div.card.form");
  const prices = new Map();

  function show(offers) {
    const before = prices.get(inUse);
    for (const { id, gems_per_1000_tokens: price } of offers.filter((offer) => labels.has(offer.id))) {
      prices.set(id, price);
      fill(labels.get(id), price ? w.modelPrice(price) : common.free);
    }
    const [agreed, now] = [settings.summary_price, prices.get(inUse)];
    rise.hidden = agreed === null || !(now > agreed);
    if (now === before) return;
    fill(rise, !rise.hidden && [h("p.hint", w.modelPriceRose(agreed, now)), toggle(w.acceptPrice, "accept_price")]);
  }
  show(models);

  return {
    element: [
      choices(w.summaryModel, "summary_model", options, { value: inUse, look: "options" }),
      rise,
      models.length > 1 && h("p.hint", w.modelHint),
    ],
    priceOf: (id) => prices.get(id),
    refresh: () => api.all("/summary-models").then(show),
  };
}
