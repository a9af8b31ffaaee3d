// The sign-in links of 0.1.0 hold an ordinary key. A program may use that key too, so ending it is a choice.
import { api } from "../../core/api.js";
import { toggle } from "../../ui/fields.js";
import w from "../../words/account.js";

/**
 * Gives a field for a password form, and a function that carries out what was chosen in it.
 * @param {Api.Account} user
 * @param {"/me/tokens" | `/admin/users/${string}/tokens`} tokensPath
 */
export async function oldLinkChoice(user, tokensPath) {
  const link = (await api.all(tokensPath)).find((token) => token.may_be_link);
  return {
    // An admin's first key may be the one that `gieok up` prints.
    field: link && toggle(w.endOldLink, "end_old_link", { hint: w.endOldLinkHint, checked: !user.admin }),
    /** @param {string} [chosen] */
    apply: async (chosen) => chosen && link && api.delete(`${tokensPath}/${link.id}`),
  };
}
