// How chats are remembered: for one character, or the user's defaults for all.
import { api } from "../../core/api.js";
import { onLive } from "../../core/live.js";
import { button } from "../../ui/buttons.js";
import { choices, form, select, slider, submit, textarea } from "../../ui/fields.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import common from "../../words/common.js";
import w, { levels } from "../../words/memory.js";
import { summaryModelField } from "./summary-model.js";

const NUMBERS = ["summary_interval", "characters_per_turn", "start_affinity_level"];

export function settingsForm(path, { saved, signal }) {
  const load = () => Promise.all([api.get(path), api.all("/summary-models"), api.all("/personas")]);
  let model;
  onLive(["prices"], () => model?.refresh().catch(() => {}), signal); // A save checks the price again.
  return loaded(load, ([settings, models, personas], reload) => {
    const { chosen, effective } = settings;
    model = summaryModelField(settings, models);

    async function done() {
      toast(common.saved);
      await Promise.all([reload(), saved?.()]);
    }
    // Only what the user changes is sent, so the rest follows the defaults and keeps what was set elsewhere.
    async function save({ accept_price, ...values }) {
      const typed = Object.entries({ ...values, persona_id: values.persona_id || null }).map(([name, value]) => [
        name,
        NUMBERS.includes(name) ? Number(value) : value,
      ]);
      const changes = Object.fromEntries(typed.filter(([name, value]) => value !== effective[name]));
      if (accept_price) changes.summary_model = values.summary_model;
      try {
        await api.patch(path, changes, { maxPrice: model.priceOf(changes.summary_model) });
      } catch (error) {
        if (error.code === "price_changed") await model.refresh();
        throw error;
      }
      await done();
    }
    const value = (name) => ({ value: effective[name] });
    return form(
      save,
      [
        model.element,
        slider(w.interval, "summary_interval", w.everyTurns, { min: 5, max: 100, ...value("summary_interval") }),
        slider(w.detail, "characters_per_turn", w.lettersPerTurn, {
          min: 10,
          max: 200,
          ...value("characters_per_turn"),
        }),
        textarea(w.guideline, "guideline", { maxlength: 2000, placeholder: w.guidelineExample, ...value("guideline") }),
        select(
          w.persona,
          "persona_id",
          [["", w.noPersona], ...personas.map(({ id, name }) => [id, name])],
          value("persona_id"),
        ),
        select(
          w.startLevel,
          "start_affinity_level",
          [1, 2, 3, 4, 5].map((level) => [level, levels[level]]),
          value("start_affinity_level"),
        ),
        choices(
          w.growth,
          "growth_preset",
          [
            ["slow", w.slow],
            ["normal", w.normal],
            ["fast", w.fast],
          ],
          value("growth_preset"),
        ),
      ],
      [
        Object.keys(chosen).length > 0 && button(w.useDefaults, () => api.put(path, {}).then(done)),
        submit(common.save),
      ],
    );
  });
}
