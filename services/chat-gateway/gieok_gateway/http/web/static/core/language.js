// Chooses Korean or English. Each table in words/ holds `name: [English, Korean]`.

const CHOICE = "gieok.language";

export const language = (localStorage.getItem(CHOICE) ?? navigator.language).startsWith("ko") ? "ko" : "en";
document.documentElement.lang = language;

/** @param {string} chosen */
export function chooseLanguage(chosen) {
  localStorage.setItem(CHOICE, chosen);
  location.reload();
}

/**
 * @template {Record<string, [string, string] | Phrase<never>>} Table
 * @param {Table} table
 */
export function words(table) {
  const entries = Object.entries(table).map(([name, pair]) => [name, pair[language === "ko" ? 1 : 0]]);
  return /** @type {{ [Name in keyof Table]: Table[Name][0] }} */ (Object.fromEntries(entries));
}
