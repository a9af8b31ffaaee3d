// Lists the models for chat, memory and embeddings, and switches the OpenAI-compatible endpoint.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { confirmDeletion, menuButton } from "../../ui/dialog.js";
import { toggle } from "../../ui/fields.js";
import { row, section } from "../../ui/layout.js";
import { priceOrFree } from "../../ui/prices.js";
import { loaded } from "../../ui/states.js";
import { showError, toast } from "../../ui/toast.js";
import common from "../../words/common.js";
import w from "../../words/models.js";
import { testButton } from "./model-checks.js";
import { editChatModel, editSummaryModel } from "./model-forms.js";
import { addButton } from "./rows.js";

export const modelsTab = () =>
  loaded(
    () =>
      Promise.all([
        api.all("/admin/chat-models"),
        api.all("/admin/summary-models"),
        // Models can be managed while the ledger is down.
        api.all("/admin/prices").catch(() => []),
        api.get("/admin/openai-endpoint"),
      ]),
    ([chatModels, summaryModels, prices, endpoint], reload) => {
      /** @param {string | null | undefined} wanted */
      const amountOf = (wanted) => prices.find(({ reason }) => reason === wanted)?.amount;
      /** @param {Api.Schema<"ChatModel">} model */
      const chatRow = (model) =>
        modelRow("chat", model, {
          price: model.spec === "none" ? 0 : amountOf(model.price_reason ?? "chat_message"),
          note: model.fallback?.length ? `→ ${model.fallback.join(", ")}` : "",
          edit: () => editChatModel(model, chatModels, prices, reload),
          remove: () => api.delete(`/admin/chat-models/${model.id}`).then(reload),
        });
      /** @param {Api.Schema<"SummaryModel">} model */
      const summaryRow = (model) =>
        modelRow("memory", model, {
          price: amountOf(model.price_reason),
          edit: () => editSummaryModel(model, summaryModels, prices, reload),
          remove: () => api.delete(`/admin/summary-models/${model.id}`).then(reload),
        });
      return [
        section(
          w.chatModels,
          addButton(() => editChatModel({}, chatModels, prices, reload)),
          h("p.hint", w.chatModelsText),
          h("ul.rows", chatModels.map(chatRow)),
        ),
        section(
          w.summaryModels,
          addButton(() => editSummaryModel({}, summaryModels, prices, reload)),
          h("p.hint", w.summaryModelsText),
          h("ul.rows", settingRow("memory", "GIEOK_SUMMARY_MODEL"), summaryModels.map(summaryRow)),
        ),
        section(w.embedder, null, h("ul.rows", settingRow("embedding", "GIEOK_EMBEDDER"))),
        section(w.clients, null, endpointSwitch(endpoint.enabled, reload)),
      ];
    },
  );

/**
 * @param {Api.Schema<"CheckTarget">["purpose"]} purpose
 * @param {{ id: string, name: string, spec: string }} model
 * @param {{ price?: number, note?: string, edit: () => unknown, remove: () => Promise<void> }} options
 */
const modelRow = (purpose, { id, name, spec }, { price, note, edit, remove }) =>
  row(
    null,
    name,
    [h("code", id), " · ", h("code", spec), note && ` ${note}`],
    priceOrFree(price),
    testButton({ purpose, id }, name),
    menuButton(
      `${common.more}: ${name}`,
      () => [
        { symbol: "edit", label: common.edit, run: edit },
        id !== "default" && {
          symbol: "trash",
          label: common.delete,
          run: () => confirmDeletion(name, w.deleteModelText, remove),
          danger: true,
        },
      ],
      { "data-focus": `${purpose} ${id}` },
    ),
  );

/**
 * Shows a model that only an environment variable sets.
 * @param {Api.Schema<"CheckTarget">["purpose"]} purpose
 * @param {string} variable
 */
const settingRow = (purpose, variable) =>
  row(null, w.defaultModel, h("code", variable), testButton({ purpose }, variable));

/**
 * @param {boolean} checked
 * @param {Reload} reload
 */
function endpointSwitch(checked, reload) {
  const element = toggle(w.endpoint, "enabled", { hint: w.endpointHint, checked });
  element.addEventListener("change", () => {
    const enabled = Boolean(element.querySelector("input")?.checked);
    api.put("/admin/openai-endpoint", { enabled }).then(
      () => toast(common.saved),
      (error) => {
        showError(error);
        void reload();
      },
    );
  });
  return h("div.card", element);
}
