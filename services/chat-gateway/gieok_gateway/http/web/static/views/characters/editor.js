// Creates and edits a character.
import { api, asProblem, download, Problem } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { go } from "../../core/router.js";
import { avatar } from "../../ui/avatar.js";
import { button, linkButton, pickFile } from "../../ui/buttons.js";
import { confirmDeletion } from "../../ui/dialog.js";
import { choices, form, input, nameField, submit, textarea, toggle, valuesOf } from "../../ui/fields.js";
import { page, row } from "../../ui/layout.js";
import { loaded } from "../../ui/states.js";
import w, { audiences, fields } from "../../words/characters.js";
import chat from "../../words/chat.js";
import common from "../../words/common.js";
import { INSTRUCTIONS, PROFILE } from "./definition.js";
import { creator, saveChanges } from "./saving.js";

/** @typedef {Partial<Api.Character> & Pick<Api.Character, "alternate_greetings" | "profile">} Editable */
/** @typedef {ReturnType<typeof pictureField>} PictureField */

/** @type {Editable} */
const BLANK = { name: "", audience: "all", avatar: null, alternate_greetings: [], profile: {} };

/** @param {ViewContext} context */
export function editorView({ id, signal }) {
  /** @param {Api.Character} character */
  const open = (character) =>
    character.mine ? editor(character, signal) : void (signal.aborted || go(`/characters/${id}`, { replace: true }));
  return page(
    { title: id ? w.editCharacter : w.createCharacter, back: id ? `/characters/${id}` : "/" },
    id ? loaded(() => api.get(`/characters/${id}`), open) : editor(BLANK, signal),
  );
}

/**
 * @param {Editable} character
 * @param {AbortSignal} left
 */
function editor(character, left) {
  const { id } = character;
  const picture = pictureField(character);
  const create = creator(picture, left);
  const greetings = greetingFields(character.alternate_greetings);
  /**
   * @param {keyof typeof fields} name
   * @param {string} [value]
   * @param {{ rows: number, hint: string }} [more]
   */
  const long = (name, value, more) => textarea(fields[name], name, { value, rows: 2, ...more });

  /** @returns {Api.Schema<"CharacterDraft">} */
  function read() {
    const values = valuesOf(element);
    /** @param {readonly string[]} names */
    const texts = (names) => Object.fromEntries(names.map((name) => [name, values[name]]));
    const traits = values.traits.split("\n").map((trait) => trait.trim());
    return {
      ...texts(["tagline", "description", "greeting", "nickname", "audience", ...INSTRUCTIONS]),
      name: values.name,
      profile: { ...texts(PROFILE), traits: traits.filter(Boolean) },
      alternate_greetings: greetings.read(),
      published: Boolean(values.published),
      show_definition: Boolean(values.show_definition),
    };
  }

  async function save() {
    const saved = await (id ? saveChanges(id, opened, read(), picture) : create(read()));
    if (!left.aborted) void go(`/characters/${saved}`, { replace: true });
  }

  const element = form(
    save,
    [
      h(
        "div.card.form",
        picture.element,
        nameField({ value: character.name }),
        input(fields.tagline, "tagline", { value: character.tagline, maxlength: 2000, placeholder: w.taglineExample }),
        long("description", character.description, { rows: 5, hint: w.descriptionHint }),
        long("greeting", character.greeting, { rows: 3, hint: w.greetingHint }),
        greetings.element,
      ),
      h(
        "details.card",
        h("summary", w.depth),
        h(
          "div.form",
          PROFILE.map((name) => long(name, character.profile[name])),
          textarea(fields.traits, "traits", { value: character.profile.traits?.join("\n"), hint: w.traitsHint }),
        ),
      ),
      h(
        "details.card",
        h("summary", w.direction),
        h(
          "div.form",
          input(fields.nickname, "nickname", { value: character.nickname, maxlength: 200 }),
          INSTRUCTIONS.map((name) => long(name, character[name])),
        ),
      ),
      id && character.lore_entries ? lorebook(id, character) : null,
      h(
        "div.card.form",
        choices(w.audience, "audience", Object.entries(audiences), { value: character.audience }),
        toggle(w.publish, "published", { checked: character.published, hint: w.publishHint }),
        toggle(w.showDefinition, "show_definition", { checked: character.show_definition, hint: w.showDefinitionHint }),
      ),
    ],
    [linkButton(common.cancel, id ? `/characters/${id}` : "/"), submit(common.save)],
    { changed: picture.changed },
  );
  const opened = read();
  return element;
}

/** @param {Editable} character */
function pictureField(character) {
  /**
   * This is a file to upload, null to remove the picture, or undefined to leave it.
   * @type {File | null | undefined}
   */
  let chosen;
  const preview = h("span", avatar({ id: "new", ...character }, "large"));
  const remove = button(w.removePicture, () => choose(null), { look: "quiet", hidden: !character.avatar });
  /**
   * @param {File | null | undefined} file
   * @returns {void}
   */
  function choose(file) {
    if (file === undefined) return;
    chosen = file;
    remove.hidden = !file;
    fill(
      preview,
      file
        ? h("span.avatar.large", h("img", { src: URL.createObjectURL(file), alt: "" }))
        : avatar({ id: "new", ...character, avatar: null }, "large"),
    );
  }
  const pick = () => void pickFile("image/png,image/jpeg,image/webp,image/gif").then(choose);
  return {
    element: h("div.picture", preview, button(w.choosePicture, pick, { symbol: "upload" }), remove),
    changed: () => chosen !== undefined,
    /** @param {string} id */
    async save(id) {
      if (chosen === undefined) return;
      const path = /** @type {const} */ (`/characters/${id}/avatar`);
      await (chosen ? api.put(path, chosen) : api.delete(path)).catch((error) => {
        throw asProblem(error).status === 422 ? new Problem({ status: 422, code: "bad_picture" }) : error;
      });
    },
  };
}

/** @param {string[]} texts */
function greetingFields(texts) {
  /** @param {string} value */
  const field = (value) => textarea(fields.alternate_greeting, "alternate_greeting", { value, rows: 2 });
  const add = button(w.addGreeting, (self) => self.before(field("")), { look: "quiet", symbol: "plus" });
  const element = h("div.form.greetings", texts.map(field), add);
  return {
    element,
    read: () => [...element.querySelectorAll("textarea")].map(({ value }) => value).filter((text) => text.trim()),
  };
}

/**
 * @param {string} id
 * @param {Editable} character
 */
function lorebook(id, { name, lore_entries = 0 }) {
  const path = /** @type {const} */ (`/characters/${id}/lorebook`);
  const remove = () =>
    void confirmDeletion(w.deleteLorebook, w.lore(lore_entries), () => api.delete(path).then(() => element.remove()));
  const element = h(
    "ul.rows",
    row(
      null,
      w.lorebook,
      w.lore(lore_entries),
      button(chat.export, () => download(path, `${name} lorebook.json`)),
      button(common.delete, remove, { look: "warning" }),
    ),
  );
  return element;
}
