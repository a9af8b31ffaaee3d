import { api, newKey } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { day, moment } from "../../core/format.js";
import { monogram } from "../../ui/avatar.js";
import { button } from "../../ui/buttons.js";
import { copyable } from "../../ui/copy.js";
import { confirm, confirmDeletion, dialog, formDialog, menuButton } from "../../ui/dialog.js";
import { nameField, toggle } from "../../ui/fields.js";
import { badge, row, searchBox } from "../../ui/layout.js";
import { empty, loaded, paged } from "../../ui/states.js";
import account from "../../words/account.js";
import w from "../../words/admin.js";
import common from "../../words/common.js";
import { loginField, newPasswordField } from "../account/credentials.js";
import { oldLinkChoice } from "../account/old-link.js";
import { statement } from "../wallet/statement.js";
import { balanceCard } from "../wallet/wallet.js";
import { grant } from "./grant.js";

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

/**
 * @param {Api.Account} user
 * @param {Reload} reload
 */
function userRow(user, reload) {
  const path = /** @type {const} */ (`/admin/users/${user.id}`);
  const showWallet = () =>
    dialog(user.name, () => [loaded(() => api.get(`${path}/wallet`), balanceCard), statement(`${path}/statement`)], {
      wide: true,
    });
  const erase = () => confirmDeletion(w.eraseUser(user.name), w.eraseUserText, () => api.delete(path).then(reload));
  return row(
    monogram(user),
    [user.name, user.admin && badge(w.isAdmin, "accent")],
    [user.login, day(user.created_at)].filter(Boolean).join(" · "),
    button(w.grant, () => void grant(user), { symbol: "gem" }),
    menuButton(common.more, () => [
      { symbol: "gem", label: common.wallet, run: showWallet },
      { symbol: "key", label: account.setPassword, run: () => setPassword(user, reload) },
      { symbol: "person", label: w.invite, run: () => invite(user) },
      { symbol: "trash", label: common.delete, run: erase, danger: true },
    ]),
  );
}

/** @param {Reload} reload */
async function addUser(reload) {
  const key = newKey();
  const made = await formDialog({
    title: w.addUser,
    action: common.add,
    fields: [nameField(), toggle(w.isAdmin, "admin", { hint: w.adminHint })],
    save: ({ name, admin }) => api.post("/admin/users", { name, admin: Boolean(admin), invite: true }, { key }),
  });
  if (!made) return;
  void reload();
  void showInvitation(made);
}

/** @param {Api.Account} user */
const invite = (user) =>
  confirm({
    title: w.inviteTitle(user.name),
    text: w.inviteText,
    action: w.invite,
    save: () => api.post(`/admin/users/${user.id}/invitations`),
  }).then((made) => made && showInvitation(made));

/** @param {Api.Schema<"Issued">} invitation */
const showInvitation = ({ token, expires_at }) =>
  dialog(w.userAdded, () => [
    expires_at && h("p", w.userAddedText(moment(expires_at))),
    copyable(account.invitation, `${location.origin}/#token=${token}`),
  ]);

/**
 * @param {Api.Account} user
 * @param {Reload} reload
 */
async function setPassword(user, reload) {
  const path = /** @type {const} */ (`/admin/users/${user.id}`);
  const oldLink = await oldLinkChoice(user, `${path}/tokens`);
  await formDialog({
    title: account.setPassword,
    fields: [loginField(user.login), newPasswordField(), oldLink.field],
    async save({ end_old_link, login, password }) {
      await api.put(`${path}/password`, { login, password });
      await oldLink.apply(end_old_link);
      await reload();
    },
  });
}
