// Stores private text on this device. Every tab shares it, and it belongs to one user at a time.

const PREFIX = "gieok.draft.";
const OWNER = "gieok.drafts-of";

const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));
/**
 * What did not fit in localStorage lasts as long as the tab.
 * @type {Map<string, string>}
 */
const overflow = new Map();

export const device = {
  /** @param {string} name */
  get: (name) => overflow.get(name) ?? localStorage.getItem(PREFIX + name),

  /**
   * An empty value removes the name.
   * @param {string} name
   * @param {string | null} value
   */
  set(name, value) {
    overflow.delete(name);
    try {
      if (value) localStorage.setItem(PREFIX + name, value);
      else localStorage.removeItem(PREFIX + name);
    } catch {
      localStorage.removeItem(PREFIX + name);
      if (value) overflow.set(name, value);
    }
    changed();
  },

  names(start = "") {
    const stored = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    const all = new Set([...stored.map((name) => name.slice(PREFIX.length)), ...overflow.keys()]);
    return [...all].filter((name) => name.startsWith(start));
  },

  /** @param {string} [start] */
  clear(start) {
    for (const name of device.names(start)) device.set(name, null);
  },

  /**
   * Removes what another user left. Text with no owner is kept only for someone who was signed in already.
   * @param {string} userId
   * @param {{ resumed?: boolean }} [options]
   */
  setOwner(userId, { resumed = false } = {}) {
    const owner = localStorage.getItem(OWNER);
    if (owner === userId) return;
    if (owner || !resumed) device.clear();
    localStorage.setItem(OWNER, userId);
  },

  /**
   * Calls back at once, and then on each change in any tab until `signal` aborts.
   * @param {() => void} show
   * @param {AbortSignal} signal
   */
  watch(show, signal) {
    changes.addEventListener("change", () => show(), { signal });
    show();
  },
};

addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changed());
