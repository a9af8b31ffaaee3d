// Language and theme belong to the device, not to the account.
import { h } from "../../core/dom.js";
import { chooseLanguage, language } from "../../core/language.js";
import { choices } from "../../ui/fields.js";
import w from "../../words/account.js";

const THEME = "gieok.theme";
const LANGUAGES = [
  ["ko", "한국어"],
  ["en", "English"],
];

export const languageChoice = () =>
  choices(
    w.language,
    "language",
    LANGUAGES.map(([lang, name]) => [lang, h("span", { lang }, name)]),
    { value: language, onchange: chooseLanguage },
  );

export function themeChoice() {
  /** @param {string} theme */
  const onchange = (theme) => {
    localStorage.setItem(THEME, theme);
    dispatchEvent(new StorageEvent("storage", { key: THEME })); // theme.js listens, as it does for other tabs
  };
  return choices(
    w.theme,
    "theme",
    [
      ["", w.system],
      ["light", w.light],
      ["dark", w.dark],
    ],
    { value: localStorage.getItem(THEME) ?? "", onchange },
  );
}
