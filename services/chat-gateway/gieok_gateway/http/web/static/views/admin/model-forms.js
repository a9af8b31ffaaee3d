// Edits one chat model or summary model.
import { api, Problem } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { refreshGems } from "../../core/gems.js";
import { formDialog } from "../../ui/dialog.js";
import { input, nameField, select } from "../../ui/fields.js";
import admin from "../../words/admin.js";
import common from "../../words/common.js";
import w from "../../words/models.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {Partial<Api.Schema<"SummaryModel">>} Model The fields that both kinds of model have. */

/** @type {(keyof Api.Schema<"Sampling">)[]} */
const SAMPLING = [
  "temperature",
  "top_p",
  "top_k",
  "min_p",
  "frequency_penalty",
  "presence_penalty",
  "repetition_penalty",
  "seed",
];

/**
 * @param {Partial<Api.Schema<"ChatModel">>} model
 * @param {Api.Schema<"ChatModel">[]} all
 * @param {Api.Price[]} prices
 * @param {Reload} reload
 */
export const editChatModel = (model, all, prices, reload) =>
  formDialog({
    title: model.name ?? w.newChatModel,
    guarded: true,
    fields: [
      serverFields(model),
      priceField(w.pricePerReply, w.usualPrice, model, prices),
      input(w.fallbacks, "fallback", { value: model.fallback?.join(", "), hint: w.fallbacksHint }),
      group(
        w.sizes,
        sizeFields(model),
        amount(w.longestReply, "reply_tokens", model.reply_tokens, { min: 16, step: 1, hint: w.serverDefault }),
      ),
      group(
        w.sampling,
        SAMPLING.map((name) => amount(name, name, model.sampling?.[name])),
      ),
      costFields(model),
    ],
    /** @param {Values} values */
    async save(values) {
      await api.put(`/admin/chat-models/${idOf(model, values, all)}`, {
        ...commonValues(values),
        reply_tokens: numberOf(values.reply_tokens),
        sampling: Object.fromEntries(SAMPLING.map((name) => [name, numberOf(values[name])])),
        fallback: values.fallback.split(/[\s,]+/).filter(Boolean),
      });
      await Promise.all([reload(), refreshGems()]);
    },
  });

/**
 * @param {Model} model
 * @param {Api.Schema<"SummaryModel">[]} all
 * @param {Api.Price[]} prices
 * @param {Reload} reload
 */
export const editSummaryModel = (model, all, prices, reload) =>
  formDialog({
    title: model.name ?? w.newSummaryModel,
    guarded: true,
    fields: [
      serverFields(model),
      priceField(w.pricePerTokens, common.free, model, prices),
      group(w.sizes, sizeFields(model)),
      costFields(model),
    ],
    /** @param {Values} values */
    save: (values) => api.put(`/admin/summary-models/${idOf(model, values, all)}`, commonValues(values)).then(reload),
  });

/**
 * A new model may not take the id of one that exists, since that would replace it.
 * @param {Model} model
 * @param {Values} values
 * @param {{ id: string }[]} all
 */
function idOf(model, values, all) {
  if (!model.id && all.some(({ id }) => id === values.id)) throw new Problem({ detail: w.idTaken });
  return encodeURIComponent(model.id ?? values.id);
}

/** @param {string} text */
const numberOf = (text) => (text ? Number(text) : null);

/** @param {Values} values */
function commonValues(values) {
  const [read, cached, output] = [values.cost_input, values.cost_cached, values.cost_output].map(numberOf);
  return {
    name: values.name,
    spec: values.spec,
    base_url: values.base_url.trim() || null,
    key_variable: values.key_variable.trim() || null,
    price_reason: values.price_reason || null,
    context_tokens: numberOf(values.context_tokens),
    max_input_tokens: numberOf(values.max_input_tokens),
    cost: (read ?? cached ?? output) === null ? null : { input: read ?? 0, cached, output: output ?? 0 },
  };
}

/**
 * @param {string} label
 * @param {string} name
 * @param {number | null} [value]
 * @param {Attributes & { hint?: string }} [attributes]
 */
const amount = (label, name, value, attributes) =>
  input(label, name, { type: "number", step: "any", value, ...attributes });

/**
 * @param {string} title
 * @param {...Child} fields
 */
function group(title, ...fields) {
  const element = h("details.field-group", h("summary", title), h("div.pair", fields));
  // A browser cannot point at a wrong value while it is folded away.
  element.addEventListener("invalid", () => (element.open = true), { capture: true });
  return element;
}

/** @param {Model} model */
const serverFields = (model) => [
  !model.id && input("ID", "id", { required: true, maxlength: 64, hint: admin.idHint }),
  nameField({ value: model.name }),
  input(w.spec, "spec", {
    value: model.spec,
    required: true,
    readonly: model.id === "default",
    hint: model.id === "default" ? "GIEOK_MODEL" : "gemini:ID, vertex:ID, openai:ID",
  }),
  input(w.baseUrl, "base_url", { type: "url", value: model.base_url, hint: w.baseUrlHint }),
  input(w.keyVariable, "key_variable", { value: model.key_variable, placeholder: "GIEOK_KEY_…", hint: w.keyHint }),
];

/**
 * @param {string} label
 * @param {string} none
 * @param {Model} model
 * @param {Api.Price[]} prices
 */
function priceField(label, none, { price_reason }, prices) {
  const options = prices.map((each) => [each.reason, `${each.reason} (${each.amount})`]);
  if (price_reason && !options.some(([reason]) => reason === price_reason)) options.push([price_reason, price_reason]);
  return select(label, "price_reason", [["", none], ...options], { value: price_reason, hint: w.priceHint });
}

/** @param {Model} model */
const sizeFields = (model) => [
  amount(w.context, "context_tokens", model.context_tokens, { min: 1024, step: 1, hint: w.contextHint }),
  amount(w.inputCap, "max_input_tokens", model.max_input_tokens, { min: 1024, step: 1, hint: w.serverDefault }),
];

/** @param {Model} model */
const costFields = ({ cost }) =>
  group(
    w.cost,
    amount(w.costInput, "cost_input", cost?.input, { min: 0 }),
    amount(w.costCached, "cost_cached", cost?.cached, { min: 0 }),
    amount(w.costOutput, "cost_output", cost?.output, { min: 0 }),
  );
