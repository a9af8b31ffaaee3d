import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { setTitle } from "../../core/router.js";
import { adopt } from "../../core/session.js";
import { monogram } from "../../ui/avatar.js";
import { button } from "../../ui/buttons.js";
import { form, input, nameField, submit } from "../../ui/fields.js";
import { loaded } from "../../ui/states.js";
import w from "../../words/account.js";
import { languageChoice } from "../account/appearance.js";
import { loginField, newPasswordField } from "../account/credentials.js";
import { brand } from "../shell/shell.js";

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
        ({ sign_up }) => door(h("div.door"), { signUpOpen: sign_up, joining: false }),
      ),
      languageChoice(),
    ),
  );
}

function door(element, { signUpOpen, joining }) {
  async function enter(values) {
    await adopt((await api.post(joining ? "/auth/sign-up" : "/auth/sign-in", values, { token: "" })).token);
    location.reload();
  }
  const fields = joining
    ? [nameField({ hint: w.nameHint }), loginField(), newPasswordField(w.password)]
    : [
        loginField(),
        input(w.password, "password", { type: "password", required: true, autocomplete: "current-password" }),
      ];
  const other = () => door(element, { signUpOpen, joining: !joining }).querySelector("input").focus();
  return fill(
    element,
    h("h1", joining ? w.signUp : w.welcomeBack),
    form(enter, fields, submit(joining ? w.signUp : w.signIn)),
    signUpOpen ? button(joining ? w.haveAccount : w.noAccount, other, { look: "quiet" }) : h("p.hint", w.signUpClosed),
  );
}
