// Giving a user gems. A grant's key stays on this device until its outcome is known, so no retry doubles it.
import { api, newKey, Problem } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { refreshGems } from "../../core/gems.js";
import { ask } from "../../ui/dialog.js";
import { choices, input } from "../../ui/fields.js";
import { toast } from "../../ui/toast.js";
import w from "../../words/admin.js";
import { gemKinds } from "../../words/wallet.js";
import { inDoubt, notKnownYet } from "./outcome.js";

const slotOf = (user) => `gieok.grant.${user.id}`;
const unsettledFor = (user) => JSON.parse(localStorage.getItem(slotOf(user)));

export async function grant(user) {
  const unsettled = unsettledFor(user);
  const { amount = 100, kind = "free", expires } = unsettled ?? {};
  const entry = await ask({
    title: w.grantTo(user.name),
    action: w.grant,
    fields: [
      unsettled && h("p", w.earlierGrantUnknown(Number(amount))),
      input(w.amount, "amount", { type: "number", required: true, min: 1, value: amount }),
      choices(w.kind, "kind", Object.entries(gemKinds), { value: kind }),
      input(w.expires, "expires", { type: "datetime-local", hint: w.expiresHint, value: expires }),
      input(w.note, "note", { maxlength: 2000 }),
    ],
    save: (values) => send(user, values),
  });
  if (entry) toast(w.granted(entry.amount));
  refreshGems();
}

async function send(user, { amount, kind, expires, note }) {
  const earlier = unsettledFor(user);
  const key = earlier?.key ?? newKey();
  const settle = () => localStorage.removeItem(slotOf(user));
  // The note is private, so it is not stored.
  localStorage.setItem(slotOf(user), JSON.stringify({ key, amount, kind, expires }));
  const expires_at = expires ? new Date(expires) : null;
  const body = { kind, amount: Number(amount), expires_at, note: note.trim() || null };
  try {
    const entry = await api.post(`/admin/users/${user.id}/grants`, body, { key });
    settle();
    return entry;
  } catch (error) {
    if (error.code === "key_reused") {
      settle();
      throw new Problem({ detail: w.earlierGrantDone });
    }
    if (inDoubt(error) || (earlier && error.status >= 500)) throw notKnownYet();
    if (!earlier) settle();
    throw error;
  }
}
