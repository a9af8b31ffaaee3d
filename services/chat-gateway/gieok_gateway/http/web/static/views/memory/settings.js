// Edits the memory settings for one character, or the user's defaults for all.
import { api, asProblem } from "../../core/api.js";
import { onLive } from "../../core/live.js";
import { button } from "../../ui/buttons.js";
import { choices, form, select, slider, submit, textarea, toggle } from "../../ui/fields.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import common from "../../words/common.js";
import w, { levels } from "../../words/memory.js";
import { summaryModelField } from "./summary-model.js";

const NUMBERS = ["summary_interval", "characters_per_turn", "start_affinity_level"];

/**
 * Turns the text of a control into the value of its setting.
 * @param {string} name
 * @param {string} text
 */
function parse(name, text) {
  if (name === "persona_id") return text || null;
  return NUMBERS.includes(name) ? Number(text) : text;
}

/**
 * @param {"/me/settings" | `/characters/${string}/settings`} path
 * @param {{ saved?: Reload, signal: AbortSignal }} options
 */
export function settingsForm(path, { saved, signal }) {
  const load = () => Promise.all([api.get(path), api.all("/summary-models"), api.all("/personas")]);
  /** @type {Reload | undefined} */
  let refreshPrices;
  onLive(["prices"], () => refreshPrices?.().catch(() => {}), signal); // A save checks the price again.
  return loaded(load, ([settings, models, personas], reload) => {
    // The settings in force have every field, though they share their schema with a partial change.
    const effective = /** @type {Required<Api.Schema<"ChatSettings">>} */ (settings.effective);
    const model = summaryModelField(settings, models);
    refreshPrices = model.refresh;

    async function done() {
      toast(common.saved);
      await Promise.all([reload(), saved?.()]);
    }
    /**
     * Only what the user changes is sent, so the rest follows the defaults and keeps what was set elsewhere.
     * @param {Record<string, string>} values
     */
    async function save({ accept_price, affinity, real_clock, ...values }) {
      const before = new Map(Object.entries(effective));
      const typed = [
        ...Object.entries(values).map(([name, text]) => ({ name, value: parse(name, text) })),
        ...Object.entries({ affinity, real_clock }).map(([name, on]) => ({ name, value: Boolean(on) })),
      ];
      const changed = typed.filter(({ name, value }) => value !== before.get(name));
      /** @type {Api.Schema<"ChatSettings">} */
      const changes = Object.fromEntries(changed.map(({ name, value }) => [name, value]));
      if (accept_price) changes.summary_model = values.summary_model;
      try {
        await api.patch(path, changes, { maxPrice: model.priceOf(changes.summary_model) });
      } catch (error) {
        if (asProblem(error).code === "price_changed") await model.refresh();
        throw error;
      }
      await done();
    }
    return form(
      save,
      [
        model.element,
        slider(w.interval, "summary_interval", w.everyTurns, { min: 5, max: 100, value: effective.summary_interval }),
        slider(w.detail, "characters_per_turn", w.lettersPerTurn, {
          hint: w.detailHint,
          min: 10,
          max: 200,
          value: effective.characters_per_turn,
        }),
        textarea(w.guideline, "guideline", {
          maxlength: 2000,
          placeholder: w.guidelineExample,
          value: effective.guideline,
        }),
        select(w.persona, "persona_id", [["", w.noPersona], ...personas.map(({ id, name }) => [id, name])], {
          value: effective.persona_id,
        }),
        toggle(w.realClock, "real_clock", { checked: effective.real_clock, hint: w.realClockHint }),
        toggle(w.useAffinity, "affinity", { checked: effective.affinity, hint: w.useAffinityHint }),
        select(
          w.startLevel,
          "start_affinity_level",
          [1, 2, 3, 4, 5].map((level) => [level, levels[level]]),
          { value: effective.start_affinity_level },
        ),
        choices(
          w.growth,
          "growth_preset",
          [
            ["slow", w.slow],
            ["normal", w.normal],
            ["fast", w.fast],
          ],
          { value: effective.growth_preset },
        ),
      ],
      [
        Object.keys(settings.chosen).length > 0 && button(w.useDefaults, () => api.put(path, {}).then(done)),
        submit(common.save),
      ],
    );
  });
}
