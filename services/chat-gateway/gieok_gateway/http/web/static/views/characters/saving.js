// Saving a character. Its text and its picture take two requests, and a refusal of one must not publish the other.
import { api, newKey } from "../../core/api.js";

/** Only the fields that were changed are sent, so an editor that was left open undoes nothing else. */
export async function saveChanges(id, before, after, picture) {
  const path = `/characters/${id}`;
  const changes = Object.entries(after).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  );
  await picture.save(`${path}/avatar`);
  if (changes.length) await api.patch(path, Object.fromEntries(changes));
  return id;
}

/** Gives a function that makes the character and resolves to its id. If it fails, or the user leaves, nothing stays. */
export function creator(picture, left) {
  /** The request that made a private character, or may have. Repeating it finds that one, and makes no second. */
  let attempt = null;

  async function begin(fields) {
    attempt ??= { key: newKey(), body: { ...fields, published: false } };
    try {
      return await api.post("/characters", attempt.body, { key: attempt.key });
    } catch (error) {
      if (error.status >= 400 && error.status < 500 && error.status !== 429) attempt = null;
      throw error;
    }
  }

  return async (fields) => {
    const { id } = await begin(fields);
    const path = `/characters/${id}`;
    const undo = () => api.delete(path).then(() => (attempt = null));
    try {
      await picture.save(`${path}/avatar`);
      await (left.aborted ? undo() : api.patch(path, fields));
      return id;
    } catch (error) {
      await undo().catch(() => {}); // The next Save finishes it.
      throw error;
    }
  };
}
