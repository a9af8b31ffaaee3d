// Imports a card, a lorebook or a chat. The server tells which it is by its content.
import { api, newKey, Problem } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { go } from "../../core/router.js";
import { avatar } from "../../ui/avatar.js";
import { button, pickFile } from "../../ui/buttons.js";
import { dialog } from "../../ui/dialog.js";
import { form, select, submit } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { row } from "../../ui/layout.js";
import common, { explain } from "../../words/common.js";
import w, { prompts } from "../../words/transfer.js";
import { chatPlan, memoryProgress, warnings } from "./reports.js";

const UPLOAD_MB = 64;

/** Dispatches "character" when one was imported, so that the gallery behind the dialog can show it. */
export const imports = new EventTarget();

/**
 * `kind` is only a first guess. The dialog asks for the file and the character if it needs them and was not given
 * them.
 * @param {{ kind?: "card" | "lorebook" | "chat", character?: Api.Character, file?: File }} options
 */
export async function importDialog({ kind: expected = "card", character, file: dropped }) {
  const body = h("div.form", { "aria-live": "polite" });
  const open = new AbortController();
  /** @type {(destination?: string) => void} */
  let close;
  /** @param {File} file */
  const working = (file) => fill(body, h("p", w.reading(file.name)), h("progress", { "aria-label": common.loading }));

  /** @param {unknown} [error] */
  function choose(error) {
    /** @param {File} [file] */
    const startWith = (file) => file && start(file);
    /** @param {DragEvent} event */
    const ondrop = (event) => startWith(event.dataTransfer?.files[0]);
    fill(
      body,
      error !== undefined && h("p.form-error", { role: "alert" }, explain(error), " ", w.nothingImported),
      h(
        "button.dropzone",
        { ondrop, onclick: () => pickFile().then(startWith) },
        icon("upload"),
        h("strong", w.chooseFile),
        h("small", prompts[expected]),
      ),
    );
  }

  /**
   * @param {File} file
   * @param {typeof expected} [kind]
   * @returns {Promise<void>}
   */
  async function start(file, kind = character ? expected : "card") {
    try {
      if (file.size > UPLOAD_MB * 2 ** 20) throw new Problem({ status: 400, detail: w.tooLarge(UPLOAD_MB) });
      working(file);
      await { card, lorebook, chat }[kind](file);
    } catch (error) {
      if (error instanceof Problem && error.code === "wrong_kind") await start(file, error.kind);
      else choose(error);
    }
  }

  /**
   * Shows `fields` until the user goes on, and gives their values.
   * @param {Child} fields
   * @param {string} action
   * @returns {Promise<Record<string, string>>}
   */
  function step(fields, action) {
    const next = submit(action);
    return new Promise((resolve) => {
      fill(body, form(resolve, fields, [button(common.cancel, () => close()), next]));
      next.focus();
    });
  }

  /**
   * Resolves to the id of the character that the file is for.
   * @param {File} file
   * @param {string} label
   * @param {Api.Query<"/characters">} [query]
   */
  async function target(file, label, query) {
    if (character) return character.id;
    const found = await api.all("/characters", query);
    if (!found.length) throw new Problem({ status: 400, detail: w.needsCharacter });
    const { id } = await step(
      select(
        label,
        "id",
        found.map((each) => [each.id, each.name]),
        { hint: file.name },
      ),
      w.next,
    );
    working(file);
    return id;
  }

  /**
   * @param {Child} content
   * @param {string} path
   * @param {string} action
   */
  function finish(content, path, action) {
    const done = button(action, () => close(path), { look: "primary" });
    fill(body, content, h("div.actions", done));
    done.focus();
  }

  /** @param {File} file */
  async function card(file) {
    const made = await api.post("/characters/import", file);
    finish(
      [h("ul.rows", row(avatar({ id: made.id, name: made.name }), made.name, w.cardDone)), warnings(made)],
      `/characters/${made.id}`,
      w.meet,
    );
    imports.dispatchEvent(new Event("character"));
  }

  /** @param {File} file */
  async function lorebook(file) {
    const id = await target(file, w.lorebookFor, { mine: true });
    const made = await api.put(`/characters/${id}/lorebook`, file);
    finish([h("p", w.lorebookDone(made.entries)), warnings(made)], `/characters/${id}`, common.done);
  }

  /** @param {File} file */
  async function chat(file) {
    const query = { character_id: await target(file, w.chatWith) };
    await step(
      chatPlan(await api.post("/conversations/import", file, { query: { ...query, dry_run: true } })),
      w.import,
    );
    working(file);
    const made = await api.post("/conversations/import", file, { query, key: newKey() });
    const id = /** @type {string} */ (made.id); // Only a dry run has none.
    finish([h("p", w.chatDone(made.messages)), memoryProgress(id, open.signal)], `/chats/${id}`, w.openChat);
  }

  /** @type {string | undefined} */
  const destination = await dialog(w.import, (closer) => {
    close = closer;
    if (dropped) void start(dropped);
    else choose();
    return body;
  });
  open.abort();
  if (destination) await go(destination);
}
