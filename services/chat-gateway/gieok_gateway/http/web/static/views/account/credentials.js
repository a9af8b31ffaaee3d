import { api, TOKEN } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { currentUser, me, signInWith, userOf } from "../../core/session.js";
import { formDialog } from "../../ui/dialog.js";
import { input } from "../../ui/fields.js";
import { toast } from "../../ui/toast.js";
import w from "../../words/account.js";
import common from "../../words/common.js";
import { oldLinkChoice } from "./old-link.js";

/** @param {string | null} [value] */
export const loginField = (value) =>
  input(w.login, "login", {
    value,
    required: true,
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
  });

export const newPasswordField = (label = w.newPassword) =>
  input(label, "password", {
    type: "password",
    required: true,
    minlength: 8,
    autocomplete: "new-password",
    hint: w.passwordHint,
  });

/** Returns true while this browser is signed in by an invitation. */
export const invited = () => Boolean(localStorage.getItem(TOKEN)?.startsWith("gi_"));

export async function changePassword() {
  const { login } = currentUser();
  const oldLink = await oldLinkChoice(currentUser(), "/me/tokens");
  const fields = [
    invited() && !login && h("p", w.invitedText),
    loginField(login),
    login &&
      input(w.currentPassword, "current_password", {
        type: "password",
        required: true,
        autocomplete: "current-password",
      }),
    newPasswordField(),
    oldLink.field,
  ];
  /** @param {Api.Schema<"SignIn"> & { current_password?: string, end_old_link?: string }} values */
  async function save({ end_old_link, ...values }) {
    await api.put("/me/password", values);
    await oldLink.apply(end_old_link);
    await staySignedIn(values);
    return true;
  }
  if (await formDialog({ title: login ? w.changePassword : w.setPassword, fields, save })) toast(common.saved);
}

/**
 * A new password ends an invitation, even the one that this browser came in by.
 * @param {Api.Schema<"SignIn">} credentials
 */
async function staySignedIn({ login, password }) {
  const user = await userOf(localStorage.getItem(TOKEN) ?? "");
  if (user) me.value = user;
  else await signInWith((await api.post("/auth/sign-in", { login, password }, { token: "" })).token);
}
