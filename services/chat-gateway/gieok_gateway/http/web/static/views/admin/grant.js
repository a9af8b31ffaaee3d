// Gives a user gems. A grant's key stays on this device until its outcome is known, so no retry doubles it.
import { api, asProblem, newKey, Problem } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { refreshGems } from "../../core/gems.js";
import { formDialog } from "../../ui/dialog.js";
import { choices, input } from "../../ui/fields.js";
import { toast } from "../../ui/toast.js";
import w from "../../words/admin.js";
import { gemKinds } from "../../words/wallet.js";
import { isOutcomeUnknown, notKnownYet } from "./outcome.js";

/** @typedef {{ amount: string, kind: Api.Schema<"NewGrant">["kind"], expires: string }} GrantValues */

/** @param {Api.Account} user */
const storageKey = (user) => `gieok.grant.${user.id}`;
/**
 * Returns the user's last grant if its outcome is not known.
 * @param {Api.Account} user
 */
const unsettledFor = (user) =>
  /** @type {GrantValues & { key: string } | null} */ (JSON.parse(localStorage.getItem(storageKey(user)) ?? "null"));

/** @param {Api.Account} user */
export async function grant(user) {
  const unsettled = unsettledFor(user);
  const { amount = 100, kind = "free", expires } = unsettled ?? {};
  const entry = await formDialog({
    title: w.grantTo(user.name),
    action: w.grant,
    fields: [
      unsettled && h("p", w.earlierGrantUnknown(Number(amount))),
      input(w.amount, "amount", { type: "number", required: true, min: 1, value: amount }),
      choices(w.kind, "kind", Object.entries(gemKinds), { value: kind }),
      input(w.expires, "expires", { type: "datetime-local", hint: w.expiresHint, value: expires }),
      input(w.note, "note", { maxlength: 2000 }),
    ],
    /** @param {GrantValues & { note: string }} values */
    save: (values) => send(user, values),
  });
  if (entry) toast(w.granted(entry.amount));
  void refreshGems();
}

/**
 * @param {Api.Account} user
 * @param {GrantValues & { note: string }} values
 */
async function send(user, { amount, kind, expires, note }) {
  const earlier = unsettledFor(user);
  const key = earlier?.key ?? newKey();
  const settle = () => localStorage.removeItem(storageKey(user));
  // The note is private, so it is not stored.
  localStorage.setItem(storageKey(user), JSON.stringify({ key, amount, kind, expires }));
  const expires_at = expires ? new Date(expires).toISOString() : null;
  const body = { kind, amount: Number(amount), expires_at, note: note.trim() || null };
  try {
    const entry = await api.post(`/admin/users/${user.id}/grants`, body, { key });
    settle();
    return entry;
  } catch (error) {
    const { code, status } = asProblem(error);
    if (code === "key_reused") {
      settle();
      throw new Problem({ detail: w.earlierGrantDone });
    }
    if (isOutcomeUnknown(error) || (earlier && status >= 500)) throw notKnownYet();
    if (!earlier) settle();
    throw error;
  }
}
