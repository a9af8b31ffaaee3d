// Saves a character. Its text and its picture take two requests, and a refusal of one must not publish the other.
import { api, asProblem, newKey } from "../../core/api.js";

/** @import { PictureField } from "./editor.js" */

/** @typedef {Api.Schema<"CharacterDraft">} Fields */

/**
 * Only the fields that were changed are sent, so an editor that was left open undoes nothing else.
 * @param {string} id
 * @param {Record<string, unknown>} before
 * @param {Fields} after
 * @param {PictureField} picture
 */
export async function saveChanges(id, before, after, picture) {
  const path = /** @type {const} */ (`/characters/${id}`);
  const changes = Object.entries(after).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  await picture.save(id);
  if (changes.length) await api.patch(path, Object.fromEntries(changes));
  return id;
}

/**
 * Returns a function that creates the character and resolves to its id. If it fails, or the user leaves, nothing
 * stays.
 * @param {PictureField} picture
 * @param {AbortSignal} left
 * @returns {(fields: Fields) => Promise<string>}
 */
export function creator(picture, left) {
  /**
   * This request may have created a private character. Repeating it finds that one, and makes no second.
   * @type {{ key: string, body: Fields } | null}
   */
  let attempt = null;

  /** @param {Fields} fields */
  async function begin(fields) {
    attempt ??= { key: newKey(), body: { ...fields, published: false } };
    try {
      return await api.post("/characters", attempt.body, { key: attempt.key });
    } catch (error) {
      const { status } = asProblem(error);
      if (status >= 400 && status < 500 && status !== 429) attempt = null;
      throw error;
    }
  }

  return async (fields) => {
    const { id } = await begin(fields);
    const path = /** @type {const} */ (`/characters/${id}`);
    const undo = () => api.delete(path).then(() => (attempt = null));
    try {
      await picture.save(id);
      await (left.aborted ? undo() : api.patch(path, fields));
      return id;
    } catch (error) {
      await undo().catch(() => {}); // The next Save finishes it.
      throw error;
    }
  };
}
