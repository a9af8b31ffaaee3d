// Shows one model's state and its last error.
import { h } from "../../core/dom.js";
import { moment } from "../../core/format.js";
import { badge, row } from "../../ui/layout.js";
import w, { advice, purposes, states } from "../../words/models.js";
import { testButton } from "./model-checks.js";

const TONES = { unused: "", ok: "jade", cuts_prompts: "warn", failing: "bad", paused: "bad" };

/** @param {Api.Schema<"ModelHealth">} health */
export function modelHealthRow({ purpose, id, name, status }) {
  const facts = [
    purposes[purpose],
    status && status.model !== name && status.model,
    status?.context_tokens && (status.context_learned ? w.learnedContext : w.setContext)(status.context_tokens),
    status?.json_mode !== "json_schema" && status?.json_mode,
    status?.holds_thoughts && w.holdsThoughts,
  ];
  const error = status?.last_error;
  const isWell = status?.state === "ok" || status?.state === "unused";
  return row(
    null,
    [name, " ", status ? badge(states[status.state], TONES[status.state]) : badge(w.stateUnknown)],
    [
      facts.filter(Boolean).join(" · "),
      error && h("span.last-error", `${w.lastError} (${moment(error.at)}): `, h("span", { lang: "en" }, error.message)),
      error && !isWell && h("b.advice", advice[error.reason]),
    ],
    testButton({ purpose, id }, `${name} (${purposes[purpose]})`),
  );
}
