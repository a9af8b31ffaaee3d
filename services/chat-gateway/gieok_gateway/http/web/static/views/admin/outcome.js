// Orders to the ledger whose answer never came.
import { Problem } from "../../core/api.js";
import w from "../../words/admin.js";

/** True if the order may have been carried out. "unavailable" is a proxy's own error page. */
export const inDoubt = ({ code }) => ["outcome_unknown", "offline", "unavailable"].includes(code);

export const notKnownYet = () => new Problem({ detail: w.notKnownYet });
