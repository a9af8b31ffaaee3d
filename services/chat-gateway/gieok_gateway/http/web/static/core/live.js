// Keeps this tab in step with the user's other devices, through GET /v1/events.
import { Problem } from "./api.js";
import { openStream } from "./sse.js";
import { store } from "./store.js";
import { sleep } from "./timing.js";

const notices = new EventTarget();
export const connected = store(true);

/**
 * Calls back on any of the topics, and on `resync`, after which anything may have changed.
 * @param {Api.LiveEvent["name"][]} topics
 * @param {(data: Api.LiveEvent["data"]) => unknown} listener
 * @param {AbortSignal} [signal]
 */
export function onLive(topics, listener, signal) {
  for (const topic of [...topics, "resync"])
    notices.addEventListener(
      topic,
      (event) => listener(/** @type {CustomEvent<Api.LiveEvent["data"]>} */ (event).detail),
      { signal },
    );
}

/** A hidden tab lets go of its stream, since a browser has only six connections to an HTTP/1.1 server. */
export function followEvents() {
  /** @type {AbortController | undefined} */
  let listening;
  const restart = () => {
    listening?.abort();
    if (!document.hidden) void listen((listening = new AbortController()).signal);
  };
  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  restart();
}

/** @param {AbortSignal} signal */
async function listen(signal) {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      /** @type {AsyncIterable<Api.LiveEvent>} */
      const events = await openStream("GET", "/events", { signal });
      for await (const { name, data } of events) {
        failures = 0;
        connected.value = true;
        notices.dispatchEvent(new CustomEvent(name, { detail: data }));
      }
    } catch (error) {
      const refused = error instanceof Problem && error.status === 429;
      if (failures && !signal.aborted && !refused) connected.value = false;
      await sleep(Math.min(500 * 2 ** failures, 15_000) * (0.5 + Math.random()));
    }
  }
}
