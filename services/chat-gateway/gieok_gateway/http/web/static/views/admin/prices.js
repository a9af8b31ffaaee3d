// Prices, and the summary models that users may choose.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { refreshGems } from "../../core/gems.js";
import { button, iconButton } from "../../ui/buttons.js";
import { ask, confirmDeletion } from "../../ui/dialog.js";
import { input, nameField, select } from "../../ui/fields.js";
import { row, section } from "../../ui/layout.js";
import { priceOrFree } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import w from "../../words/admin.js";
import common from "../../words/common.js";
import wallet, { reasonOf } from "../../words/wallet.js";
import { inDoubt, notKnownYet } from "./outcome.js";

const add = (open) => button(common.add, () => void open(), { look: "quiet", symbol: "plus" });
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

const editPrice = ({ reason, amount }, reload) =>
  ask({
    title: reason ? reasonOf(reason) : w.newPrice,
    fields: [
      !reason &&
        input(w.reason, "reason", { required: true, maxlength: 64, placeholder: "summary_pro", hint: w.idHint }),
      input(w.amount, "amount", { type: "number", required: true, min: 0, value: amount, hint: w.priceHint }),
    ],
    async save(values) {
      const path = `/admin/prices/${encodeURIComponent(reason ?? values.reason)}`;
      await api.put(path, { amount: Number(values.amount) }).catch((error) => {
        throw inDoubt(error) ? notKnownYet() : error;
      });
      await Promise.all([reload(), refreshGems()]);
    },
  });

const editModel = (model, prices, reload) =>
  ask({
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
    save: ({ id = model.id, price_reason, ...rest }) =>
      api
        .put(`/admin/summary-models/${encodeURIComponent(id)}`, { ...rest, price_reason: price_reason || null })
        .then(reload),
  });
