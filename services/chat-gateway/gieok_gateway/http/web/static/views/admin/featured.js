// Chooses and orders the characters that come first in the gallery.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { avatar } from "../../ui/avatar.js";
import { button, iconButton } from "../../ui/buttons.js";
import { row, searchBox, section } from "../../ui/layout.js";
import { loaded, paged } from "../../ui/states.js";
import w from "../../words/admin.js";
import characters from "../../words/characters.js";
import common from "../../words/common.js";

/** @import { IconName } from "../../ui/icons.js" */

export function featuredTab() {
  /** @type {string[]} */
  let ids = [];
  /**
   * @param {string[]} next
   * @returns {Promise<void>}
   */
  async function save(next) {
    await api.put("/admin/featured", { character_ids: next });
    await Promise.all([chosen.reload(), others.reload()]);
  }

  const chosen = loaded(
    () => api.all("/characters", { featured: true }),
    (found) => {
      ids = found.map(({ id }) => id);
      if (!found.length) return h("p.card.hint", w.noneFeatured);
      return h(
        "ol.rows",
        found.map(({ id, name, tagline, ...rest }, index) => {
          const without = ids.toSpliced(index, 1);
          /**
           * @param {IconName} symbol
           * @param {string} label
           * @param {number} to
           */
          const move = (symbol, label, to) =>
            iconButton(symbol, `${label}: ${name}`, () => save(without.toSpliced(to, 0, id)), {
              disabled: !ids[to],
              "data-focus": id + symbol,
            });
          return row(
            avatar({ id, name, ...rest }),
            name,
            tagline,
            h(
              "span.order",
              move("up", w.moveUp, index - 1),
              move("down", w.moveDown, index + 1),
              iconButton("close", `${w.unfeature}: ${name}`, () => save(without)),
            ),
          );
        }),
      );
    },
  );

  const others = paged("/characters", {
    query: { featured: false },
    item: (character) =>
      character.published &&
      row(
        avatar(character),
        character.name,
        character.tagline,
        button(common.add, () => save([...ids, character.id])),
      ),
    none: () => h("p.card.hint", w.noneLeft),
  });

  return [
    chosen,
    section(
      w.published,
      null,
      searchBox(characters.search, (search) => others.narrow({ search })),
      others,
    ),
  ];
}
