export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function debounced(work, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

/** One run at a time. However many calls come during a run, one more follows it, and they wait for that. */
export function coalesced(work) {
  let running = Promise.resolve();
  let next = null;
  const run = () => {
    next = null;
    return (running = work());
  };
  return () => (next ??= running.then(run, run));
}
