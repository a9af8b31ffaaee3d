// Edits the rules that open every prompt, and lists their versions.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { moment } from "../../core/format.js";
import { button } from "../../ui/buttons.js";
import { formDialog, mayDiscard } from "../../ui/dialog.js";
import { form, submit, textarea } from "../../ui/fields.js";
import { badge, row, section } from "../../ui/layout.js";
import { loaded, paged } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import w from "../../words/admin.js";
import common from "../../words/common.js";

const RULES_CHARACTERS = 8000;

/**
 * @param {Api.Schema<"Rules">} rules
 * @param {boolean} readonly
 */
const fields = ({ safety, style }, readonly) => {
  const shared = { rows: 6, maxlength: RULES_CHARACTERS, readonly };
  return [
    textarea(w.safetyRules, "safety", { ...shared, value: safety, required: true, hint: w.safetyHint }),
    textarea(w.styleRules, "style", { ...shared, value: style, hint: w.styleHint }),
  ];
};

export const rulesTab = () =>
  loaded(
    () => api.get("/admin/rules"),
    (current, reload) => {
      /** @param {Record<string, string>} values */
      async function save({ safety, style }) {
        await api.put("/admin/rules", { safety, style, version: current.version });
        toast(common.saved);
        await reload();
      }
      const editor = form(save, fields(current, false), submit(common.save));
      /** @param {Api.Schema<"Rules">} rules */
      const show = async (rules) =>
        (await mayDiscard(editor.parentElement ?? editor)) &&
        formDialog({
          title: w.version(rules.version),
          fields: fields(rules, true),
          action: w.restore,
          save,
          wide: true,
        });
      const versions = paged("/admin/rules/versions", {
        item: (rules) =>
          row(
            null,
            w.version(rules.version),
            rules.at ? moment(rules.at) : w.firstRules,
            rules.version === current.version
              ? badge(w.inForce, "jade")
              : button(w.view, () => void show(rules), { "aria-label": `${w.view}: ${w.version(rules.version)}` }),
          ),
        none: () => null,
      });
      return [h("div.card", editor), section(w.versions, null, versions)];
    },
  );
