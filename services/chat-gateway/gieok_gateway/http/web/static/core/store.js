/**
 * A value that views can watch. `watch` calls back at once, then on each change until `signal` aborts.
 * @template T
 * @typedef {{ value: T, watch: (show: (value: T) => unknown, signal?: AbortSignal) => void }} Store
 */

/**
 * @template T
 * @param {T} value
 * @returns {Store<T>}
 */
export function store(value) {
  const changes = new EventTarget();
  return {
    get value() {
      return value;
    },
    set value(next) {
      value = next;
      changes.dispatchEvent(new Event("change"));
    },
    watch(show, signal) {
      changes.addEventListener("change", () => show(value), { signal });
      show(value);
    },
  };
}
