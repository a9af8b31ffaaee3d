// Korean or English. Each table in words/ holds `name: [English, Korean]`.

const CHOICE = "gieok.language";

export const language = localStorage.getItem(CHOICE) ?? (navigator.language.startsWith("ko") ? "ko" : "en");
document.documentElement.lang = language;

export function chooseLanguage(chosen) {
  localStorage.setItem(CHOICE, chosen);
  location.reload();
}

export function words(table) {
  return Object.fromEntries(Object.entries(table).map(([name, pair]) => [name, pair[language === "ko" ? 1 : 0]]));
}
