// Shows the gems that were spent beside the model tokens that were used.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { day, number } from "../../core/format.js";
import { currentUser } from "../../core/session.js";
import { figures, section, table } from "../../ui/layout.js";
import { empty, loaded } from "../../ui/states.js";
import w from "../../words/admin.js";

/**
 * @template {string} Field
 * @param {Partial<Record<Field, number | null>>[]} rows
 * @param {Field} field
 */
const sum = (rows, field) => rows.reduce((total, each) => total + (each[field] ?? 0), 0);

/** @type {[string, "input_tokens" | "output_tokens"][]} */
const TOKENS = [
  [w.tokensIn, "input_tokens"],
  [w.tokensOut, "output_tokens"],
];
/** @type {[string, Exclude<keyof Api.Schema<"UsageDay">, "day" | "gems" | "tokens">][]} */
const BY_DAY = [[w.gemsSpent, "gems_spent"], [w.gemsRefunded, "gems_refunded"], ...TOKENS];
/** @type {[string, Exclude<keyof Api.Schema<"DailyTokens">, "day" | "purpose" | "model">][]} */
const BY_MODEL = [[w.calls, "calls"], [w.failedCalls, "failed_calls"], ...TOKENS];
const PURPOSES = { reply: w.replies, summary: w.summaries, embedding: w.embeddings };

/**
 * @template {string} Field
 * @param {string} title
 * @param {string} first
 * @param {[label: string, field: Field][]} columns
 * @param {[label: string, rows: Partial<Record<NoInfer<Field>, number | null>>[]][]} groups
 */
const totals = (title, first, columns, groups) =>
  section(
    title,
    null,
    h(
      "div.usage",
      table(
        title,
        [first, ...columns.map(([label]) => label)],
        groups.map(([label, rows]) => [label, ...columns.map(([, name]) => number(sum(rows, name)))]),
      ),
    ),
  );

export const usageTab = () =>
  loaded(
    () => api.get("/admin/usage", { time_zone: currentUser().time_zone }),
    ({ items: days, unreachable }) => {
      const missing = unreachable.length > 0 && h("p.form-error", w.usageMissing(unreachable.join(", ")));
      if (!days.length) return [missing, empty("gem", w.noUsage)];
      const models = Map.groupBy(
        days.flatMap((each) => each.tokens),
        ({ model, purpose }) => `${model} · ${PURPOSES[purpose]}`,
      );
      /** @type {[string, "cost"][]} */
      const cost = days.some((each) => each.cost !== null) ? [[w.cost, "cost"]] : [];
      /** @type {[string, "cached_tokens"][]} */
      const cached = [...models.values()].flat().some((each) => each.cached_tokens)
        ? [[w.cached, "cached_tokens"]]
        : [];
      return [
        missing,
        h("p.hint", w.lastDays),
        figures([...BY_DAY, ...cost].map(([label, name]) => [label, sum(days, name)])),
        totals(w.byModel, w.model, [...BY_MODEL, ...cached, ...cost], [...models]),
        totals(
          w.byDay,
          w.day,
          [...BY_DAY, ...cost],
          days.toReversed().map((each) => [day(each.day), [each]]),
        ),
      ];
    },
  );
