// Shows what an import will take, what it did not understand, and how far memory has come.
import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { sleep } from "../../core/timing.js";
import { figures } from "../../ui/layout.js";
import { meter } from "../../ui/states.js";
import memoryWords from "../../words/memory.js";
import w from "../../words/transfer.js";

const POLL_MS = 1500;

/** @param {{ warnings: string[] }} answer */
export const warnings = (answer) =>
  answer.warnings.length > 0 &&
  h(
    "div.warnings",
    h("strong", w.notUnderstood),
    h(
      "ul",
      { lang: "en" },
      answer.warnings.map((text) => h("li", text)),
    ),
  );

/** @param {Api.Schema<"ImportedChat">} plan */
export const chatPlan = (plan) => [
  plan.title && h("p.lead", plan.title),
  figures([
    [w.messages, plan.messages],
    [w.summaries, plan.summaries],
    [w.modelCalls, plan.model_calls],
  ]),
  h("p.hint", w.planText),
  warnings(plan),
];

/**
 * @param {string} conversationId
 * @param {AbortSignal} signal
 */
export function memoryProgress(conversationId, signal) {
  const element = h("div.form");
  void (async () => {
    for (let most = 1; !signal.aborted; await sleep(POLL_MS)) {
      // One kind is asked for, since only the counts are needed.
      const memory = await api.get(`/conversations/${conversationId}/memory`, { kind: "speech" }).catch(() => null);
      if (!memory) continue;
      const { pending, provisional } = memory;
      most = Math.max(most, pending);
      fill(
        element,
        meter(w.memoryProgress, most - pending, most),
        h("p.hint", pending ? w.building(pending) : !provisional && w.built),
        provisional > 0 && h("p.form-error", memoryWords.provisional(provisional)),
      );
      if (!pending && !provisional) return;
    }
  })();
  return element;
}
