import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { setTitle } from "../../core/router.js";
import { signInWith } from "../../core/session.js";
import { monogram } from "../../ui/avatar.js";
import { button } from "../../ui/buttons.js";
import { form, input, nameField, submit } from "../../ui/fields.js";
import { loaded } from "../../ui/states.js";
import w from "../../words/account.js";
import { languageChoice } from "../account/appearance.js";
import { loginField, newPasswordField } from "../account/credentials.js";
import { brand } from "../shell/shell.js";

/** @param {{ staleLink: boolean }} options */
export function signInView({ staleLink }) {
  setTitle(w.signIn);
  return h(
    "main.entrance",
    h("div.entrance-art", monogram({ id: "door-0" }, "cover"), h("p", w.motto)),
    h(
      "div.entrance-form",
      brand(),
      staleLink && h("p.form-error", { role: "alert" }, w.staleLink),
      loaded(
        () => api.get("/auth"),
        ({ sign_up }) => credentialsForm(h("div.credentials"), { signUpOpen: sign_up, signingUp: false }),
      ),
      languageChoice(),
    ),
  );
}

/**
 * @param {HTMLElement} element
 * @param {{ signUpOpen: boolean, signingUp: boolean }} options
 * @returns {HTMLElement}
 */
function credentialsForm(element, { signUpOpen, signingUp }) {
  /** @param {Api.Schema<"SignUp">} values */
  async function enter(values) {
    await signInWith((await api.post(signingUp ? "/auth/sign-up" : "/auth/sign-in", values, { token: "" })).token);
    location.reload();
  }
  const fields = signingUp
    ? [nameField({ hint: w.nameHint }), loginField(), newPasswordField(w.password)]
    : [
        loginField(),
        input(w.password, "password", { type: "password", required: true, autocomplete: "current-password" }),
      ];
  const other = () => credentialsForm(element, { signUpOpen, signingUp: !signingUp }).querySelector("input")?.focus();
  return fill(
    element,
    h("h1", signingUp ? w.signUp : w.welcomeBack),
    form(enter, fields, submit(signingUp ? w.signUp : w.signIn)),
    signUpOpen
      ? button(signingUp ? w.haveAccount : w.noAccount, other, { look: "quiet" })
      : h("p.hint", w.signUpClosed),
  );
}
