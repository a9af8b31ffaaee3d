// Finds out what became of the turns that this device still keeps.
import { asProblem, request } from "../../core/api.js";

/** @import { Chat } from "./chat.js" */
/** @import { SavedTurn } from "./draft.js" */

/** @typedef {{ turn: SavedTurn, arrived: boolean }[]} LookedUp */

const KEY_LASTS_MS = 23 * 3_600_000; // The server knows a key for a day.

/**
 * Returns a text as the server stores it.
 * @param {string | null} text
 */
const stored = (text) => text?.normalize() ?? null;

/**
 * Asks the server about each saved turn. A turn has arrived if it is under way or done, and not if it failed.
 * @param {Chat} chat
 * @returns {Promise<LookedUp>}
 */
export const lookUp = ({ draft, path }) =>
  Promise.all(draft.turns.map(async (turn) => ({ turn, arrived: await hasArrived(path, turn.key) })));

/**
 * @param {string} path
 * @param {string} key
 */
async function hasArrived(path, key) {
  try {
    await request("GET", `${path}/stream`, (response) => void response.body?.cancel().catch(() => {}), { key });
    return true;
  } catch (error) {
    if (asProblem(error).code === "not_found") return false;
    throw error;
  }
}

/**
 * Returns the server's time of the last message that this device knows of.
 * @param {Chat} chat
 */
export function lastKnown({ conversation, transcript }) {
  const times = [conversation.value.used_at, ...transcript.messages.map((message) => message.at)];
  return Math.max(...times.map((time) => Date.parse(time)));
}

/**
 * Settles each turn or restores its text, and offers a message that failed elsewhere. The conversation and its
 * messages must have been read after `lookUp`. Returns this device's turn that is under way, if there is one.
 * @param {Chat} chat
 * @param {LookedUp} lookedUp
 */
export function reconcile(chat, lookedUp) {
  const { draft } = chat;
  const { draft: onServer, replying, last_use } = chat.conversation.value;
  const userMessages = chat.transcript.messages.filter((message) => message.role === "user");
  let underWay;
  for (const { turn, arrived } of lookedUp) {
    if (JSON.stringify(draft.turn(turn.key)) !== JSON.stringify(turn)) continue; // Another tab has updated it.
    const isOnServer = stored(turn.text) === onServer;
    if (arrived && isOnServer && replying) {
      draft.accept(turn.key);
      underWay = turn;
    } else if (arrived || turn.text === null || (isOnServer && replying)) {
      draft.settle(turn.key);
    } else if (isOnServer) {
      draft.restore(turn.key);
      draft.update(turn.key, { keptAt: last_use });
    } else if (isObsolete(turn, chat.conversation.value, userMessages)) {
      draft.settle(turn.key);
    } else {
      draft.restore(turn.key);
    }
  }
  if (onServer && !replying && !draft.turns.some((turn) => stored(turn.text) === onServer))
    draft.offer(onServer, lastKnown(chat));
  return underWay;
}

/**
 * Returns true if a turn that the server does not know should not be restored.
 * @param {SavedTurn} turn
 * @param {Api.Conversation} conversation
 * @param {Api.Message[]} userMessages
 */
function isObsolete(turn, conversation, userMessages) {
  const sentSince = userMessages.some(({ text, at }) => text === stored(turn.text) && Date.parse(at) > turn.after);
  // The server's copy went with no new turn to replace it, so it was discarded or the chat was reset.
  const discarded =
    turn.keptAt && !conversation.draft && (turn.keptAt === conversation.last_use || !userMessages.length);
  const doneLongAgo = turn.accepted && turn.place === "sending" && Date.now() - turn.at > KEY_LASTS_MS;
  return turn.place === "replaced" || turn.offered || sentSince || discarded || doneLongAgo;
}
