// A character's definition is the text that only the model needs. Its author decides whether others may read it.
import { h } from "../../core/dom.js";
import w, { fields } from "../../words/characters.js";

export const PROFILE = /** @type {const} */ ([
  "personality",
  "speech_style",
  "backstory",
  "motivation",
  "flaw",
  "safety_rules",
]);
export const INSTRUCTIONS = /** @type {const} */ ([
  "scenario",
  "examples",
  "system_prompt",
  "character_note",
  "post_history_instructions",
]);

/**
 * Shows the definition as its author wrote it, if the author shares it.
 * @param {Api.Character} character
 */
export function definition(character) {
  const texts = [
    ...PROFILE.map((name) => [fields[name], character.profile[name]]),
    ...INSTRUCTIONS.map((name) => [fields[name], character[name]]),
  ].filter(([, text]) => text);
  if (!character.show_definition || !texts.length) return null;
  const entries = texts.map(([label, text]) => [h("dt", label), h("dd", text)]);
  return h("details.card.definition", h("summary", w.definition), h("dl", entries));
}
