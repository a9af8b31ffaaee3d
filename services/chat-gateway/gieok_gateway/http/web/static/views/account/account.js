// Shows the user's profile, appearance settings, keys and data.
import { api, download, Problem } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { size } from "../../core/format.js";
import { clearSession, currentUser, me, signOut } from "../../core/session.js";
import { monogram } from "../../ui/avatar.js";
import { button } from "../../ui/buttons.js";
import { dialog, formDialog } from "../../ui/dialog.js";
import { input, nameField, select } from "../../ui/fields.js";
import { page, row, section } from "../../ui/layout.js";
import { showError } from "../../ui/toast.js";
import w from "../../words/account.js";
import common, { explain } from "../../words/common.js";
import { settingsForm } from "../memory/settings.js";
import { languageChoice, themeChoice } from "./appearance.js";
import { changePassword } from "./credentials.js";
import { keysSection } from "./keys.js";
import { personasSection } from "./personas.js";

/** @param {ViewContext} context */
export function accountView({ signal }) {
  const identity = h("ul.rows");
  me.watch(
    (user) =>
      user &&
      fill(
        identity,
        row(
          monogram(user),
          user.name,
          user.time_zone,
          button(common.edit, () => void editProfile()),
        ),
        row(
          null,
          w.password,
          user.login ? w.signsInAs(user.login) : w.noPassword,
          button(user.login ? w.change : w.set, () => void changePassword().catch(showError)),
        ),
        row(
          null,
          w.defaults,
          w.defaultsText,
          button(w.change, () => void editDefaults()),
        ),
      ),
    signal,
  );
  return page(
    { title: common.me, actions: button(w.signOut, signOut, { symbol: "leave" }) },
    identity,
    personasSection(),
    section(w.appearance, null, h("div.card.pair", languageChoice(), themeChoice())),
    keysSection(),
    section(
      w.yourData,
      null,
      h(
        "ul.rows",
        storageRow(),
        row(
          null,
          w.exportAll,
          w.exportAllText,
          button(w.download, () => download("/me/export", "gieok-export.zip"), { symbol: "download" }),
        ),
        row(
          null,
          w.erase,
          w.eraseText,
          button(common.delete, () => void erase(), { look: "warning" }),
        ),
      ),
    ),
  );
}

async function editDefaults() {
  const open = new AbortController();
  await dialog(w.defaults, () => settingsForm("/me/settings", { signal: open.signal }));
  open.abort();
}

function storageRow() {
  const used = h("span", "…");
  api.get("/me/storage").then(
    ({ bytes, limit }) => fill(used, limit ? w.storageOf(size(bytes), size(limit)) : w.storageUsed(size(bytes))),
    (error) => fill(used, explain(error)),
  );
  return row(null, w.storage, used);
}

function editProfile() {
  const { name, time_zone } = currentUser();
  const zones = [...new Set([time_zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].toSorted();
  return formDialog({
    title: common.me,
    guarded: true,
    fields: [
      nameField({ value: name, hint: w.nameHint }),
      select(
        w.timeZone,
        "time_zone",
        zones.map((zone) => [zone, zone.replaceAll("_", " ")]),
        { value: time_zone, hint: w.timeZoneHint },
      ),
    ],
    save: async (values) => (me.value = await api.patch("/me", values)),
  });
}

const erase = () =>
  formDialog({
    title: w.erase,
    action: w.eraseForGood,
    look: "danger",
    fields: [h("p", w.eraseText), input(w.typeName(currentUser().name), "name", { required: true })],
    async save({ name }) {
      if (name.trim().normalize() !== currentUser().name) throw new Problem({ status: 400, detail: w.nameDiffers });
      await api.delete("/me");
      clearSession();
    },
  });
