import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { currentUser, me } from "../../core/session.js";
import { formDialog } from "../../ui/dialog.js";
import { nameField } from "../../ui/fields.js";
import w from "../../words/account.js";
import { changePassword, invited } from "./credentials.js";

const UNNAMED = "Owner"; // `gieok up` gives its first user this name.
const ASKED = "gieok.welcomed";

/** An invitation ends, so its user is asked for a password at each visit until there is one. */
export const welcome = () => (invited() && !currentUser().login ? changePassword() : askForName());

/** Characters use the user's name, so the owner is asked once for a real one. */
async function askForName() {
  if (currentUser().name !== UNNAMED || localStorage.getItem(ASKED) === currentUser().id) return;
  await formDialog({
    title: w.welcome,
    action: w.begin,
    fields: [h("p", w.welcomeText), nameField({ autocomplete: "given-name" })],
    save: async (values) => (me.value = await api.patch("/me", values)),
  });
  localStorage.setItem(ASKED, currentUser().id);
}
