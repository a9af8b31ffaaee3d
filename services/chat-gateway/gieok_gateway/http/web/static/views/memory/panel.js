// The memory panel: beside the chat where there is room, and over it where there is not.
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

const PREFERENCE = "gieok.memory-panel";
const REST_MS = 1500;
const roomy = matchMedia("(min-width: 1180px)");

export function memoryPanel(chat) {
  /** The answer of GET /memory, `{ error }`, or null before either. */
  const overview = store(null);
  const affinity = store(null);
  /** What the user has unfolded or chosen, which a refresh must not undo. */
  const view = { unfolded: new Set(), mostPending: 0 };
  const element = h("dialog.memory", { "aria-label": w.memory });
  const toggle = button(w.memory, () => void prefer(!element.open), {
    look: "jade",
    symbol: "memory",
    "aria-expanded": false,
  });
  let showing = new AbortController();
  let tab;

  const refresh = coalesced(async () => {
    if (chat.signal.aborted) return;
    // While the panel is closed only the affinity is shown, so the smallest kind of block will do.
    const whole = element.open;
    const next = await api.get(`${chat.path}/memory`, { kind: whole ? null : "speech" }).catch((error) => ({ error }));
    affinity.value = next.affinity ?? affinity.value;
    if (!whole) return void (overview.value = null);
    if (JSON.stringify(next) !== JSON.stringify(overview.value)) overview.value = next;
    if (next.pending && !document.hidden) refreshSoon(); // indexing ends without an event
  });
  // A long import sends an event for every summary.
  const refreshSoon = coalesced(() => sleep(REST_MS).then(refresh));
  const panel = { chat, view, refresh };

  const following = (render) => () => {
    const body = h("div.memory-tab");
    overview.watch(
      (memory) =>
        keepingFocus(body, () => {
          fill(body, !memory ? skeleton() : memory.error ? failure(memory.error, refresh) : render(panel, memory));
        }),
      showing.signal,
    );
    return body;
  };

  function chosen(name) {
    tab = name;
    showing.abort();
    showing = new AbortController();
  }

  function build() {
    fill(
      element,
      h(
        "header",
        h("h2", w.memoryOf(chat.character.name)),
        iconButton("close", common.close, () => void prefer(false)),
      ),
      tabs(
        w.memory,
        [
          ["notes", w.notes, following(notesTab)],
          ["story", w.story, following(storyTab)],
          ["affinity", w.affinity, following(affinityTab)],
          !chat.readOnly && [
            "settings",
            w.settings,
            () => settingsForm(`/characters/${chat.character.id}/settings`, { saved: refresh, signal: showing.signal }),
          ],
        ].filter(Boolean),
        { first: tab, chosen },
      ),
    );
  }

  /** Settings that were being typed when Escape or a turn of the screen closed the panel are still there. */
  function open() {
    if (!hasUnsaved(element)) build();
    if (roomy.matches) element.open = true;
    else element.showModal();
    toggle.ariaExpanded = true;
    refresh();
  }

  async function prefer(wanted) {
    if (!wanted && !(await mayDiscard(element))) return;
    if (roomy.matches) localStorage.setItem(PREFERENCE, wanted ? "open" : "closed");
    if (wanted) return open();
    element.close();
    toggle.focus();
  }

  element.addEventListener("close", () => {
    toggle.ariaExpanded = false;
    if (!hasUnsaved(element)) showing.abort();
  });
  chat.signal.addEventListener("abort", () => showing.abort());
  roomy.addEventListener("change", () => element.close(), { signal: chat.signal });
  onLive(
    ["memory", "conversation"],
    () => (element.open && !overview.value?.pending ? refresh() : refreshSoon()),
    chat.signal,
  );
  if (roomy.matches && localStorage.getItem(PREFERENCE) !== "closed") open();
  else refresh();

  return { element, toggle, affinity, makeWay: () => roomy.matches || element.close() };
}
