// Lists the API keys, which other chat clients use, and the sessions that are open.
import { api, newKey } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { day } from "../../core/format.js";
import { currentUser } from "../../core/session.js";
import { button } from "../../ui/buttons.js";
import { copyable } from "../../ui/copy.js";
import { confirm, dialog, formDialog } from "../../ui/dialog.js";
import { nameField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { row, section } from "../../ui/layout.js";
import { paged } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import w from "../../words/account.js";
import common from "../../words/common.js";

export function keysSection() {
  const list = paged("/me/tokens", { item: tokenRow, none: () => h("p.card.hint", w.noKeys) });

  async function create() {
    const key = newKey();
    const made = await formDialog({
      title: w.newKey,
      action: w.makeKey,
      fields: nameField({ placeholder: "SillyTavern" }),
      save: ({ name }) => api.post("/me/tokens", { name }, { key }),
    });
    if (!made) return;
    void list.reload();
    await dialog(w.keyMade, (close) => [
      h("p", w.keyMadeText),
      copyable(w.key, made.token),
      copyable(w.address, `${location.origin}/v1`),
      h(
        "div.actions",
        button(common.done, () => close(), { look: "primary" }),
      ),
    ]);
  }
  return section(
    w.keys,
    button(w.newKey, () => void create(), { look: "quiet", symbol: "plus" }),
    h("p.hint", w.keysText),
    list,
  );
}

/**
 * @param {Api.Schema<"Token">} token
 * @param {Reload} reload
 */
function tokenRow({ id, name, kind, created_at, expires_at }, reload) {
  // An account's first token is the one in its sign-in link.
  const title = { session: w.session, invitation: w.invitation, key: name === "first" ? w.firstKey : name }[kind];
  const save = () => api.delete(`/me/tokens/${id}`).then(reload);
  const onlyWayIn = (kind === "invitation" || name === "first") && !currentUser().login;
  const revoke = () =>
    onlyWayIn
      ? toast(w.passwordFirst, { bad: true })
      : void confirm({ title: w.revokeTitle(title), text: w.revokeText, action: w.revoke, look: "danger", save });
  return row(
    h("span.emblem", icon(kind === "session" ? "person" : "key")),
    title,
    kind === "invitation" && expires_at ? w.endsOn(day(expires_at)) : w.madeOn(day(created_at)),
    button(w.revoke, revoke, { look: "warning" }),
  );
}
