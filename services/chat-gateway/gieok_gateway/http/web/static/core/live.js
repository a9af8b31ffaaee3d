// Keeps this tab in step with the user's other devices, through GET /v1/events.
import { openStream } from "./sse.js";
import { store } from "./store.js";
import { sleep } from "./timing.js";

const notices = new EventTarget();
export const connected = store(true);

/** Calls back on any of the topics, and on `resync`, after which anything may have changed. */
export function onLive(topics, heard, signal) {
  for (const topic of [...topics, "resync"])
    notices.addEventListener(topic, (event) => heard(event.detail), { signal });
}

/** A hidden tab lets go of its stream, since a browser has only six connections to an HTTP/1.1 server. */
export function follow() {
  let listening;
  const restart = () => {
    listening?.abort();
    if (!document.hidden) listen((listening = new AbortController()).signal);
  };
  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  restart();
}

async function listen(signal) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      for await (const { name, data } of await openStream("GET", "/events", { signal })) {
        failures = 0;
        connected.value = true;
        notices.dispatchEvent(new CustomEvent(name, { detail: data }));
      }
    } catch (error) {
      if (failures && !signal.aborted && error.status !== 429) connected.value = false;
      await sleep(Math.min(500 * 2 ** failures, 15_000) * (0.5 + Math.random()));
    }
  }
}
