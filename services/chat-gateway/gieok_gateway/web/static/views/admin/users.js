import { api, newKey } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { day } from "../../core/format.js";
import { refreshGems } from "../../core/gems.js";
import { monogram } from "../../ui/avatar.js";
import { button } from "../../ui/buttons.js";
import { copyable } from "../../ui/copy.js";
import { ask, confirmDeletion, dialog, menuButton } from "../../ui/dialog.js";
import { choices, input, nameField, toggle } from "../../ui/fields.js";
import { badge, row, searchBox } from "../../ui/layout.js";
import { empty, loaded, paged } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import account from "../../words/account.js";
import w from "../../words/admin.js";
import common from "../../words/common.js";
import { gemKinds } from "../../words/wallet.js";
import { loginField, newPasswordField } from "../account/credentials.js";
import { statement } from "../wallet/statement.js";
import { purse } from "../wallet/wallet.js";

export function usersTab() {
  const list = paged("/admin/users", { item: userRow, none: () => empty("search", w.noUsers) });
  return [
    h(
      "div.toolbar",
      searchBox(w.searchUsers, (search) => list.narrow({ search })),
      button(common.add, () => void addUser(list.reload), { look: "primary", symbol: "plus" }),
    ),
    list,
  ];
}

function userRow(user, reload) {
  const path = `/admin/users/${user.id}`;
  const showWallet = () =>
    dialog(user.name, () => [loaded(() => api.get(`${path}/wallet`), purse), statement(`${path}/statement`)], {
      wide: true,
    });
  const setPassword = () =>
    ask({
      title: account.setPassword,
      fields: [loginField(user.login), newPasswordField()],
      save: (values) => api.put(`${path}/password`, values).then(reload),
    });
  const erase = () => confirmDeletion(w.eraseUser(user.name), w.eraseUserText, () => api.delete(path).then(reload));
  return row(
    monogram(user),
    [user.name, user.admin && badge(w.isAdmin, "accent")],
    [user.login, day(user.created_at)].filter(Boolean).join(" · "),
    button(w.grant, () => void grant(user, path), { symbol: "gem" }),
    menuButton(common.more, () => [
      { symbol: "gem", label: common.wallet, run: showWallet },
      { symbol: "key", label: account.setPassword, run: setPassword },
      { symbol: "trash", label: common.delete, run: erase, danger: true },
    ]),
  );
}

async function addUser(reload) {
  const key = newKey();
  const made = await ask({
    title: w.addUser,
    action: common.add,
    fields: [nameField(), toggle(w.isAdmin, "admin", { hint: w.adminHint })],
    save: ({ name, admin }) => api.post("/admin/users", { name, admin: Boolean(admin) }, { key }),
  });
  if (!made) return;
  reload();
  dialog(w.userAdded, () => [
    h("p", w.userAddedText),
    copyable(account.firstKey, `${location.origin}/#token=${made.token}`),
  ]);
}

async function grant(user, path) {
  const key = newKey();
  const entry = await ask({
    title: w.grantTo(user.name),
    action: w.grant,
    fields: [
      input(w.amount, "amount", { type: "number", required: true, min: 1, value: 100 }),
      choices(w.kind, "kind", Object.entries(gemKinds), { value: "free" }),
      input(w.expires, "expires", { type: "datetime-local", hint: w.expiresHint }),
      input(w.note, "note", { maxlength: 2000 }),
    ],
    save: ({ amount, kind, expires, note }) =>
      api.post(
        `${path}/grants`,
        { kind, amount: Number(amount), expires_at: expires ? new Date(expires) : null, note: note.trim() || null },
        { key },
      ),
  });
  if (entry) toast(w.granted(entry.amount));
  refreshGems();
}
