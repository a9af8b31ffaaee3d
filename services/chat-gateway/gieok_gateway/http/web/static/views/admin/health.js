// Shows the health of each service and model, the backlog and the dead letters.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { moment, number } from "../../core/format.js";
import { button, iconButton } from "../../ui/buttons.js";
import { confirmDeletion } from "../../ui/dialog.js";
import { badge, figures, row, section } from "../../ui/layout.js";
import { loaded, paged } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import w from "../../words/admin.js";
import common from "../../words/common.js";
import { modelHealthRow } from "./model-health.js";

const REFRESH_MS = 5000;

export function healthTab() {
  const health = loaded(
    () => api.get("/admin/health"),
    ({ ok, services, models, retrying, backlog, index }) => [
      h("p", badge(ok ? w.allWell : w.needsAttention, ok ? "jade" : "bad")),
      h("ul.rows", services.map(serviceRow)),
      section(w.models, null, h("ul.rows", models.map(modelHealthRow))),
      section(
        w.backlog,
        null,
        figures([
          [w.liveWindows, backlog?.live],
          [w.bulkWindows, backlog?.bulk],
          [w.provisional, backlog?.provisional],
          [w.vectorsWaiting, index?.vectors_waiting],
          [w.retrying, retrying],
        ]),
      ),
    ],
  );
  const timer = setInterval(
    () => (health.isConnected ? document.hidden || health.reload() : clearInterval(timer)),
    REFRESH_MS,
  );
  const letters = paged("/admin/dead-letters", {
    item: letterRow,
    none: ({ unreachable }) =>
      h("p.card.hint", unreachable.length ? `${w.down}: ${unreachable.join(", ")}` : w.noDeadLetters),
  });
  return [health, section(w.deadLetters, iconButton("retry", w.refresh, letters.reload), letters)];
}

/**
 * @param {string} label
 * @param {number | null} [events]
 * @param {number | null} [seconds]
 */
const waiting = (label, events, seconds) =>
  `${label} ${number(events ?? 0)}${events ? ` (${w.oldest(Math.round(seconds ?? 0))})` : ""}`;

/** @param {Api.Schema<"ServiceHealth">} health */
function serviceRow({ service, up, broker, dead_letters, queues, ...events }) {
  const facts = [
    queues && `${w.queued} ${number(Object.values(queues).reduce((total, each) => total + each, 0))}`,
    up && waiting(w.outbox, events.outbox, events.outbox_age_seconds),
    up && waiting(w.unconfirmed, events.unconfirmed, events.unconfirmed_age_seconds),
    up && `${w.deadLetters} ${number(dead_letters ?? 0)}`,
  ];
  const state = !up ? badge(w.down, "bad") : broker ? badge(w.up, "jade") : badge(w.noBroker, "warn");
  return row(null, service, facts.filter(Boolean).join(" · "), state);
}

/**
 * @param {Api.Schema<"DeadLetter">} letter
 * @param {Reload} reload
 */
function letterRow({ id, service, topic, error, trace_id, at, replayable }, reload) {
  const path = /** @type {const} */ (`/admin/dead-letters/${id}`);
  async function replay() {
    await api.post(`${path}/replay`);
    toast(w.replayed);
    await reload();
  }
  const discard = () => void confirmDeletion(w.discard, w.discardText, () => api.delete(path).then(reload));
  return row(
    null,
    `${topic} → ${service}`,
    [error, moment(at), trace_id].filter(Boolean).join(" · "),
    replayable && button(w.replay, replay),
    iconButton("trash", common.delete, discard),
  );
}
