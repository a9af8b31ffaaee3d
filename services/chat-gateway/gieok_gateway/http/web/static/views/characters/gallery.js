// Lists the characters: the featured ones first, and then the newest.
import { h } from "../../core/dom.js";
import { avatar } from "../../ui/avatar.js";
import { button, linkButton } from "../../ui/buttons.js";
import { choices } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { badge, page, searchBox } from "../../ui/layout.js";
import { empty, paged } from "../../ui/states.js";
import w, { audiences } from "../../words/characters.js";
import transfer from "../../words/transfer.js";
import { importDialog, imports } from "../transfer/import.js";

/** @type {[string, string][]} */
const FILTERS = [["", w.everyone], ["featured", w.featured], ...Object.entries(audiences), ["mine", w.mine]];

/** @param {string} filter */
const queryOf = (filter) => ({
  featured: filter === "featured" || null,
  mine: filter === "mine" || null,
  audience: filter in audiences ? /** @type {keyof typeof audiences} */ (filter) : null,
});

/** @param {ViewContext} context */
export function galleryView({ signal }) {
  const create = () => linkButton(w.create, "/characters/new", { look: "primary", symbol: "plus" });
  let search = "";
  const cards = paged("/characters", {
    list: "ul.gallery",
    item: card,
    none: () => empty("search", w.nobody, search ? w.nobodyNamed : w.nobodyYet, create()),
  });
  imports.addEventListener("character", cards.reload, { signal });
  /** @param {string} filter */
  const filtered = (filter) => cards.narrow(queryOf(filter));
  return page(
    {
      title: w.whoToday,
      wide: true,
      actions: [button(transfer.import, () => void importDialog({ kind: "card" }), { symbol: "upload" }), create()],
    },
    h(
      "div.filters",
      searchBox(w.search, (text) => cards.narrow({ search: (search = text) })),
      choices(w.show, "filter", FILTERS, { value: "", look: "chips", onchange: filtered }),
    ),
    cards,
  );
}

/** @param {Api.Schema<"CharacterSummary">} character */
const card = (character) =>
  h(
    "li",
    h(
      "a.character",
      { href: `#/characters/${character.id}` },
      avatar(character, "cover"),
      h("strong", character.name),
      h("small", character.tagline),
      character.featured
        ? badge([icon("star"), w.featured])
        : character.mine && !character.published && badge(w.private),
    ),
  );
