/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {() => void} work
 * @param {number} milliseconds
 */
export function debounced(work, milliseconds) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

/**
 * Runs `work` once at a time. All calls that come during a run share one more run after it, and wait for that.
 * @param {() => Promise<void>} work
 * @returns {() => Promise<void>}
 */
export function coalesced(work) {
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let next = null;
  const run = () => {
    next = null;
    return (running = work());
  };
  return () => (next ??= running.then(run, run));
}
