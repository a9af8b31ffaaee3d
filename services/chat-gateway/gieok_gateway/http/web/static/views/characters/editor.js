// Making and changing a character.
import { api, download } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { go } from "../../core/router.js";
import { avatar } from "../../ui/avatar.js";
import { button, linkButton, pickFile } from "../../ui/buttons.js";
import { confirmDeletion } from "../../ui/dialog.js";
import { choices, form, input, nameField, submit, textarea, toggle } from "../../ui/fields.js";
import { page, row } from "../../ui/layout.js";
import { loaded } from "../../ui/states.js";
import w, { audiences, fields } from "../../words/characters.js";
import chat from "../../words/chat.js";
import common from "../../words/common.js";
import { DIRECTION, PROFILE } from "./definition.js";
import { creator, saveChanges } from "./saving.js";

const BLANK = { name: "", audience: "all", avatar: null, alternate_greetings: [], profile: { traits: [] } };

export function editorView({ id, signal }) {
  const open = (character) =>
    character.mine ? editor(character, signal) : void (signal.aborted || go(`/characters/${id}`, { replace: true }));
  return page(
    { title: id ? w.editCharacter : w.createCharacter, back: id ? `/characters/${id}` : "/" },
    id ? loaded(() => api.get(`/characters/${id}`), open) : editor(BLANK, signal),
  );
}

function editor(character, left) {
  const { id } = character;
  const picture = pictureField(character);
  const create = creator(picture, left);
  const greetings = greetingFields(character.alternate_greetings);
  const long = (name, source, more) => textarea(fields[name], name, { value: source[name], rows: 2, ...more });

  function read() {
    const { traits, published, alternate_greeting: _, ...values } = Object.fromEntries(new FormData(element));
    const entries = Object.entries(values);
    const profile = Object.fromEntries(entries.filter(([name]) => PROFILE.includes(name)));
    profile.traits = traits
      .split("\n")
      .map((trait) => trait.trim())
      .filter(Boolean);
    const rest = Object.fromEntries(entries.filter(([name]) => !PROFILE.includes(name)));
    const switches = { published: Boolean(published), show_definition: Boolean(values.show_definition) };
    return { ...rest, ...switches, profile, alternate_greetings: greetings.read() };
  }

  async function save() {
    const saved = await (id ? saveChanges(id, opened, read(), picture) : create(read()));
    if (!left.aborted) go(`/characters/${saved}`, { replace: true });
  }

  const element = form(
    save,
    [
      h(
        "div.card.form",
        picture.element,
        nameField({ value: character.name }),
        input(fields.tagline, "tagline", { value: character.tagline, maxlength: 2000, placeholder: w.taglineExample }),
        long("description", character, { rows: 5, hint: w.descriptionHint }),
        long("greeting", character, { rows: 3, hint: w.greetingHint }),
        greetings.element,
      ),
      h(
        "details.card",
        h("summary", w.depth),
        h(
          "div.form",
          PROFILE.map((name) => long(name, character.profile)),
          textarea(fields.traits, "traits", { value: character.profile.traits.join("\n"), hint: w.traitsHint }),
        ),
      ),
      h(
        "details.card",
        h("summary", w.direction),
        h(
          "div.form",
          input(fields.nickname, "nickname", { value: character.nickname, maxlength: 200 }),
          DIRECTION.map((name) => long(name, character)),
        ),
      ),
      character.lore_entries > 0 && lorebook(character),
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

function pictureField(character) {
  /** A file to upload, null to remove the picture, or undefined to leave it. */
  let chosen;
  const preview = h("span", avatar({ id: "new", ...character }, "large"));
  const remove = button(w.removePicture, () => choose(null), { look: "quiet", hidden: !character.avatar });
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
    async save(path) {
      if (chosen === undefined) return;
      await (chosen ? api.put(path, chosen) : api.delete(path)).catch((error) => {
        throw error.status === 422 ? Object.assign(error, { code: "bad_picture" }) : error;
      });
    },
  };
}

function greetingFields(texts) {
  const field = (value) => textarea(fields.alternate_greeting, "alternate_greeting", { value, rows: 2 });
  const add = button(w.addGreeting, () => add.before(field("")), { look: "quiet", symbol: "plus" });
  const element = h("div.form.greetings", texts.map(field), add);
  return {
    element,
    read: () => [...element.querySelectorAll("textarea")].map(({ value }) => value).filter((text) => text.trim()),
  };
}

function lorebook({ id, name, lore_entries }) {
  const path = `/characters/${id}/lorebook`;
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
