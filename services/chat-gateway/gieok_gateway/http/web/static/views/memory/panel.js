// The memory panel is beside the chat on a wide screen, and covers it on a narrow one.
import { api } from "../../core/api.js";
import { fill, h, keepingFocus } from "../../core/dom.js";
import { onLive } from "../../core/live.js";
import { store } from "../../core/store.js";
import { coalesced, sleep } from "../../core/timing.js";
import { hasUnsaved } from "../../core/unsaved.js";
import { button, iconButton } from "../../ui/buttons.js";
import { mayDiscard } from "../../ui/dialog.js";
import { tabs } from "../../ui/layout.js";
import { failure, skeleton } from "../../ui/states.js";
import common from "../../words/common.js";
import w from "../../words/memory.js";
import { affinityTab } from "./affinity.js";
import { notesTab } from "./notes.js";
import { settingsForm } from "./settings.js";
import { storyTab } from "./story.js";

/** @import { Chat } from "../chat/chat.js" */
/** @import { Store } from "../../core/store.js" */
/** @import { Tab } from "../../ui/layout.js" */

/**
 * @typedef {object} Panel What the panel's tabs share.
 * @property {Chat} chat
 * @property {{ unfolded: Set<string>, mostPending: number }} view The state that a refresh must not undo.
 * @property {Reload} refresh
 */

const PREFERENCE = "gieok.memory-panel";
const REFRESH_MS = 1500;
const wideScreen = matchMedia("(min-width: 1180px)");

/** @param {Chat} chat */
export function memoryPanel(chat) {
  /**
   * It is null until the first answer or error.
   * @type {Store<Api.Memory | { error: unknown } | null>}
   */
  const overview = store(null);
  /** @type {Store<Api.Schema<"Affinity"> | null>} */
  const affinity = store(null);
  /** @type {Panel["view"]} */
  const view = { unfolded: new Set(), mostPending: 0 };
  const element = h("dialog.memory", { "aria-label": w.memory });
  const toggle = button(w.memory, () => void setOpen(!element.open), {
    look: "jade",
    symbol: "memory",
    "aria-expanded": false,
  });
  let showing = new AbortController();
  /** @type {string | undefined} */
  let tab;

  const hasPending = () => overview.value && "pending" in overview.value && overview.value.pending > 0;
  /** @type {Reload} */
  const refresh = coalesced(async () => {
    if (chat.signal.aborted) return;
    // While the panel is closed only the affinity is shown, so the smallest kind of block will do.
    const whole = element.open;
    const next = await api
      .get(`${chat.path}/memory`, { kind: whole ? null : "speech" })
      .catch((/** @type {unknown} */ error) => ({ error }));
    if ("affinity" in next) affinity.value = next.affinity_on ? next.affinity : null;
    if (!whole) return void (overview.value = null);
    if (JSON.stringify(next) !== JSON.stringify(overview.value)) overview.value = next;
    if (hasPending() && !document.hidden) void refreshSoon(); // Indexing ends without an event.
  });
  // A long import sends an event for every summary, so these refreshes are spaced out.
  const refreshSoon = coalesced(() => sleep(REFRESH_MS).then(refresh));
  const panel = { chat, view, refresh };

  /** @param {(panel: Panel, memory: Api.Memory) => Child} render */
  const liveTab = (render) => () => {
    const body = h("div.memory-tab");
    overview.watch(
      (memory) =>
        keepingFocus(body, () => {
          fill(body, !memory ? skeleton() : "error" in memory ? failure(memory.error, refresh) : render(panel, memory));
        }),
      showing.signal,
    );
    return body;
  };

  /** @param {string} name */
  function chosen(name) {
    tab = name;
    showing.abort();
    showing = new AbortController();
  }

  function build() {
    /** @type {Tab[]} */
    const entries = [
      ["notes", w.notes, liveTab(notesTab)],
      ["story", w.story, liveTab(storyTab)],
      ["affinity", w.affinity, liveTab(affinityTab)],
    ];
    const settings = () =>
      settingsForm(`/characters/${chat.character.id}/settings`, { saved: refresh, signal: showing.signal });
    if (!chat.readOnly) entries.push(["settings", w.settings, settings]);
    fill(
      element,
      h(
        "header",
        h("h2", w.memoryOf(chat.character.name)),
        iconButton("close", common.close, () => void setOpen(false)),
      ),
      tabs(w.memory, entries, { first: tab, chosen }),
    );
  }

  /** Settings that were being typed when Escape or a rotation of the screen closed the panel are still there. */
  function open() {
    if (!hasUnsaved(element)) build();
    if (wideScreen.matches) element.open = true;
    else element.showModal();
    toggle.ariaExpanded = "true";
    void refresh();
  }

  /**
   * @param {boolean} wanted
   * @returns {Promise<void>}
   */
  async function setOpen(wanted) {
    if (!wanted && !(await mayDiscard(element))) return;
    if (wideScreen.matches) localStorage.setItem(PREFERENCE, wanted ? "open" : "closed");
    if (wanted) return open();
    element.close();
    toggle.focus();
  }

  element.addEventListener("close", () => {
    toggle.ariaExpanded = "false";
    if (!hasUnsaved(element)) showing.abort();
  });
  chat.signal.addEventListener("abort", () => showing.abort());
  wideScreen.addEventListener("change", () => element.close(), { signal: chat.signal });
  onLive(["memory", "conversation"], () => (element.open && !hasPending() ? refresh() : refreshSoon()), chat.signal);
  if (wideScreen.matches && localStorage.getItem(PREFERENCE) !== "closed") open();
  else void refresh();

  return { element, toggle, affinity, closeIfModal: () => wideScreen.matches || element.close() };
}
