// Edits the prices, and the summary models that users may choose.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { refreshGems } from "../../core/gems.js";
import { button, iconButton } from "../../ui/buttons.js";
import { confirmDeletion, formDialog } from "../../ui/dialog.js";
import { input, nameField, select } from "../../ui/fields.js";
import { row, section } from "../../ui/layout.js";
import { priceOrFree } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import w from "../../words/admin.js";
import common from "../../words/common.js";
import wallet, { reasonOf } from "../../words/wallet.js";
import { isOutcomeUnknown, notKnownYet } from "./outcome.js";

/** @param {() => unknown} open */
const add = (open) => button(common.add, () => void open(), { look: "quiet", symbol: "plus" });
/**
 * @param {string} name
 * @param {() => unknown} open
 */
const edit = (name, open) => iconButton("edit", `${common.edit}: ${name}`, () => void open(), { "data-focus": name });

export const pricesTab = () =>
  loaded(
    () => Promise.all([api.all("/admin/prices"), api.all("/admin/summary-models")]),
    ([prices, models], reload) => [
      section(
        wallet.prices,
        add(() => editPrice({}, reload)),
        h(
          "ul.rows",
          prices.map((price) =>
            row(
              null,
              reasonOf(price.reason),
              reasonOf(price.reason) !== price.reason && h("code", price.reason),
              priceOrFree(price.amount),
              edit(price.reason, () => editPrice(price, reload)),
            ),
          ),
        ),
      ),
      section(
        w.summaryModels,
        add(() => editModel({}, prices, reload)),
        h("p.hint", w.summaryModelsText),
        models.length > 0 &&
          h(
            "ul.rows",
            models.map((model) => {
              const remove = () =>
                void confirmDeletion(model.name, w.deleteModelText, () =>
                  api.delete(`/admin/summary-models/${model.id}`).then(reload),
                );
              return row(
                null,
                model.name,
                h("code", model.spec),
                priceOrFree(prices.find(({ reason }) => reason === model.price_reason)?.amount),
                edit(model.name, () => editModel(model, prices, reload)),
                iconButton("trash", `${common.delete}: ${model.name}`, remove),
              );
            }),
          ),
      ),
    ],
  );

/**
 * @param {Partial<Api.Price>} price
 * @param {Reload} reload
 */
const editPrice = ({ reason, amount }, reload) =>
  formDialog({
    title: reason ? reasonOf(reason) : w.newPrice,
    fields: [
      !reason &&
        input(w.reason, "reason", { required: true, maxlength: 64, placeholder: "summary_pro", hint: w.idHint }),
      input(w.amount, "amount", { type: "number", required: true, min: 0, value: amount, hint: w.priceHint }),
    ],
    async save(values) {
      const path = /** @type {const} */ (`/admin/prices/${encodeURIComponent(reason ?? values.reason)}`);
      await api.put(path, { amount: Number(values.amount) }).catch((error) => {
        throw isOutcomeUnknown(error) ? notKnownYet() : error;
      });
      await Promise.all([reload(), refreshGems()]);
    },
  });

/**
 * @param {Partial<Api.Schema<"SummaryModel">>} model
 * @param {Api.Price[]} prices
 * @param {Reload} reload
 */
const editModel = (model, prices, reload) =>
  formDialog({
    title: model.name ?? w.newModel,
    fields: [
      !model.id && input("ID", "id", { required: true, maxlength: 64, hint: w.idHint }),
      nameField({ value: model.name }),
      input(w.spec, "spec", { value: model.spec, required: true, hint: "gemini:ID, openai:ID" }),
      select(
        w.pricePerTokens,
        "price_reason",
        [["", common.free], ...prices.map(({ reason, amount }) => [reason, `${reason} (${amount})`])],
        { value: model.price_reason },
      ),
    ],
    save: ({ id, name, spec, price_reason }) =>
      api
        .put(`/admin/summary-models/${encodeURIComponent(model.id ?? id)}`, {
          name,
          spec,
          price_reason: price_reason || null,
        })
        .then(reload),
  });
