// A persona says who the user is in a story.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { monogram } from "../../ui/avatar.js";
import { button } from "../../ui/buttons.js";
import { confirmDeletion, formDialog, menuButton } from "../../ui/dialog.js";
import { nameField, textarea } from "../../ui/fields.js";
import { badge, row, section } from "../../ui/layout.js";
import { loaded } from "../../ui/states.js";
import w from "../../words/account.js";
import common from "../../words/common.js";

export function personasSection() {
  /**
   * @param {Api.Schema<"Persona">} [persona]
   * @returns {Promise<unknown>}
   */
  const edit = (persona) =>
    formDialog({
      title: persona ? w.editPersona : w.addPersona,
      fields: [
        nameField({ value: persona?.name }),
        textarea(w.aboutPersona, "description", {
          value: persona?.description,
          rows: 4,
          placeholder: w.personaExample,
        }),
      ],
      /** @param {Api.Schema<"PersonaDraft">} values */
      save: (values) =>
        (persona ? api.put(`/personas/${persona.id}`, values) : api.post("/personas", values)).then(list.reload),
    });

  const list = loaded(
    () => Promise.all([api.all("/personas"), api.get("/me/settings")]),
    ([personas, { chosen }], reload) => {
      if (!personas.length) return h("p.card.hint", w.noPersonas);
      return h(
        "ul.rows",
        personas.map((persona) => {
          const usual = chosen.persona_id === persona.id;
          const prefer = () => api.patch("/me/settings", { persona_id: usual ? null : persona.id }).then(reload);
          const remove = () =>
            confirmDeletion(w.deletePersona, persona.name, () => api.delete(`/personas/${persona.id}`).then(reload));
          return row(
            monogram(persona),
            [persona.name, usual && badge(w.usual, "jade")],
            persona.description,
            menuButton(common.more, () => [
              { symbol: "check", label: usual ? w.stopUsing : w.useByDefault, run: prefer },
              { symbol: "edit", label: common.edit, run: () => edit(persona) },
              { symbol: "trash", label: common.delete, run: remove, danger: true },
            ]),
          );
        }),
      );
    },
  );
  return section(
    w.personas,
    button(w.addPersona, () => void edit(), { look: "quiet", symbol: "plus" }),
    list,
  );
}
