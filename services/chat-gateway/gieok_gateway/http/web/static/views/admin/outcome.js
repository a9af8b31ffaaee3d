// Handles a request to the ledger that got no answer.
import { asProblem, Problem } from "../../core/api.js";
import w from "../../words/admin.js";

/**
 * Returns true if the request may have been carried out. "unavailable" is a proxy's own error page.
 * @param {unknown} error
 */
export const isOutcomeUnknown = (error) =>
  ["outcome_unknown", "offline", "unavailable"].includes(asProblem(error).code);

export const notKnownYet = () => new Problem({ detail: w.notKnownYet });
