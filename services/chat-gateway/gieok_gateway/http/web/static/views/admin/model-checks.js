// Tests a model with real calls, and shows what works and what to change.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { button } from "../../ui/buttons.js";
import { dialog } from "../../ui/dialog.js";
import { badge, row } from "../../ui/layout.js";
import { loaded } from "../../ui/states.js";
import w, { advice, tests } from "../../words/models.js";

const CHECK_MS = 60 * 60_000;

/**
 * @param {Api.Schema<"CheckTarget">} target
 * @param {string} name
 */
export function testButton(target, name) {
  const label = `${w.test}: ${name}`;
  const results = () => [
    h("p.hint", w.testText),
    loaded(
      () => api.post("/admin/model-checks", target, { timeoutMs: CHECK_MS }),
      ({ items }) => (items.length ? h("ul.rows.checks", items.map(checkRow)) : h("p", w.nothingToTest)),
    ),
  ];
  return button(w.test, () => void dialog(label, results), { look: "quiet", "aria-label": label, "data-focus": label });
}

/** @param {Api.Schema<"Check">} check */
const checkRow = ({ test, ok, seconds, detail, reason }) =>
  row(
    null,
    `${tests[test]} · ${w.seconds(seconds)}`,
    [h("span", { lang: "en" }, detail), reason && h("b.advice", advice[reason])],
    !ok ? badge(w.fails, "bad") : reason ? badge(w.worksBut, "warn") : badge(w.works, "jade"),
  );
