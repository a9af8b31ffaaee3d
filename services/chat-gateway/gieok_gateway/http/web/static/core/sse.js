// Reads server-sent events over fetch, since EventSource can neither POST nor send a token.
import { offline, request } from "./api.js";

/** @import { RequestOptions } from "./api.js" */

const SILENCE_MS = 40_000; // The server sends a heartbeat every 15 seconds.

/**
 * Resolves to the stream's events once it is accepted. If it breaks, reading them throws `offline`.
 * @template {Api.ReplyEvent | Api.LiveEvent} Event
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 * @returns {Promise<AsyncIterable<Event>>}
 */
export async function openStream(method, path, options) {
  const body = await request(method, path, (response) => response.body, { ...options, accept: "text/event-stream" });
  if (!body) throw offline();
  return /** @type {AsyncIterable<Event>} */ (events(body.pipeThrough(new TextDecoderStream()).getReader()));
}

/**
 * @param {string} block
 * @param {string} prefix
 */
const field = (block, prefix) =>
  block
    .split("\n")
    .find((line) => line.startsWith(prefix))
    ?.slice(prefix.length);

/** @param {ReadableStreamDefaultReader<string>} reader */
async function* events(reader) {
  const close = () => reader.cancel().catch(() => {});
  let unread = "";
  try {
    for (;;) {
      const watchdog = setTimeout(close, SILENCE_MS);
      const chunk = await reader.read().catch(() => null);
      clearTimeout(watchdog);
      if (!chunk || chunk.done) throw offline();
      const blocks = (unread + chunk.value).split("\n\n");
      unread = blocks.pop() ?? "";
      for (const block of blocks) {
        const [name, data] = [field(block, "event: "), field(block, "data: ")];
        if (name && data) yield { name, data: /** @type {unknown} */ (JSON.parse(data)) };
      }
    }
  } finally {
    void close();
  }
}
