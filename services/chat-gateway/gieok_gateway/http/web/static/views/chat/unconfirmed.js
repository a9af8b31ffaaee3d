// Finds out what became of the turns that this device still keeps.
import { request } from "../../core/api.js";

const KEY_LASTS_MS = 23 * 3_600_000; // The server knows a key for a day.

const stored = (text) => text?.normalize() ?? null;

/** Gives `{ turn, arrived }` for each. A turn has arrived if it is under way or done, and not if it failed. */
export const lookUp = ({ draft, path }) =>
  Promise.all(draft.turns.map(async (turn) => ({ turn, arrived: await hasArrived(path, turn.key) })));

async function hasArrived(path, key) {
  try {
    (await request("GET", `${path}/stream`, { key })).body.cancel().catch(() => {});
    return true;
  } catch (error) {
    if (error.code === "not_found") return false;
    throw error;
  }
}

/** The server's time of the last thing that this device knows was said. */
export function lastKnown({ conversation, transcript }) {
  const times = [conversation.value.used_at, ...transcript.messages.map((message) => message.at)];
  return Math.max(...times.map((time) => Date.parse(time)));
}

/**
 * Settles each turn or gives it back, and offers a message that failed elsewhere. The conversation and its
 * messages must have been read after `lookUp`. Returns this device's turn that is under way, if there is one.
 */
export function reconcile(chat, lookedUp) {
  const { draft } = chat;
  const { draft: onServer, replying, last_use } = chat.conversation.value;
  const said = chat.transcript.messages.filter((message) => message.role === "user");
  let underWay;
  for (const { turn, arrived } of lookedUp) {
    if (JSON.stringify(draft.turn(turn.key)) !== JSON.stringify(turn)) continue; // Another tab knows better.
    const isOnServer = stored(turn.text) === onServer;
    if (arrived && isOnServer && replying) {
      draft.accept(turn.key);
      underWay = turn;
    } else if (arrived || turn.text === null || (isOnServer && replying)) {
      draft.settle(turn.key);
    } else if (isOnServer) {
      draft.giveBack(turn.key);
      draft.update(turn.key, { keptAt: last_use });
    } else if (isObsolete(turn, chat.conversation.value, said)) {
      draft.settle(turn.key);
    } else {
      draft.giveBack(turn.key);
    }
  }
  if (onServer && !replying && !draft.turns.some((turn) => stored(turn.text) === onServer))
    draft.offer(onServer, lastKnown(chat));
  return underWay;
}

/** True if a turn that the server knows nothing of has been dealt with all the same. */
function isObsolete(turn, conversation, said) {
  const sentSince = said.some(({ text, at }) => text === stored(turn.text) && Date.parse(at) > turn.after);
  // The server's copy went with no new turn to replace it, so it was discarded or the chat was reset.
  const discarded = turn.keptAt && !conversation.draft && (turn.keptAt === conversation.last_use || !said.length);
  const doneLongAgo = turn.accepted && turn.place === "sending" && Date.now() - turn.at > KEY_LASTS_MS;
  return turn.place === "replaced" || turn.offered || sentSince || discarded || doneLongAgo;
}
