// Edits the prices.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { refreshGems } from "../../core/gems.js";
import { formDialog } from "../../ui/dialog.js";
import { input } from "../../ui/fields.js";
import { row, section } from "../../ui/layout.js";
import { priceOrFree } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import w from "../../words/admin.js";
import wallet, { reasonOf } from "../../words/wallet.js";
import { isOutcomeUnknown, notKnownYet } from "./outcome.js";
import { addButton, editButton } from "./rows.js";

export const pricesTab = () =>
  loaded(
    () => api.all("/admin/prices"),
    (prices, reload) =>
      section(
        wallet.prices,
        addButton(() => editPrice({}, reload)),
        h(
          "ul.rows",
          prices.map((price) =>
            row(
              null,
              reasonOf(price.reason),
              reasonOf(price.reason) !== price.reason && h("code", price.reason),
              priceOrFree(price.amount),
              editButton(price.reason, () => editPrice(price, reload)),
            ),
          ),
        ),
      ),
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
