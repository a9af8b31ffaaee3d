// Server-sent events over fetch, since EventSource can neither POST nor send a token.
import { offline, request } from "./api.js";

const SILENCE_MS = 40_000; // the server sends a heartbeat every 15 seconds

/** Resolves once the stream is accepted, to its `{ name, data }` events. If it breaks, they throw `offline`. */
export async function openStream(method, path, options) {
  const response = await request(method, path, { ...options, accept: "text/event-stream" });
  return events(response.body.pipeThrough(new TextDecoderStream()).getReader());
}

async function* events(reader) {
  const close = () => reader.cancel().catch(() => {});
  let unread = "";
  try {
    for (;;) {
      const watchdog = setTimeout(close, SILENCE_MS);
      const { value, done } = await reader.read().catch(() => ({ done: true }));
      clearTimeout(watchdog);
      if (done) throw offline();
      const blocks = (unread + value).split("\n\n");
      unread = blocks.pop();
      for (const block of blocks) {
        const field = (name) =>
          block
            .split("\n")
            .find((line) => line.startsWith(name))
            ?.slice(name.length);
        if (field("event: ")) yield { name: field("event: "), data: JSON.parse(field("data: ")) };
      }
    }
  } finally {
    close();
  }
}
