// Builds the frame around every view: a sidebar on a desktop, a tab bar on a phone.
import { fill, h } from "../../core/dom.js";
import { gems, refreshGems } from "../../core/gems.js";
import { connected, onLive } from "../../core/live.js";
import { currentUser } from "../../core/session.js";
import { icon } from "../../ui/icons.js";
import { gemCount } from "../../ui/prices.js";
import w from "../../words/common.js";
import { conversationList } from "../chats/list.js";

/** @import { IconName } from "../../ui/icons.js" */

export const brand = () =>
  h("span.brand", h("img", { src: new URL("../../icon.svg", import.meta.url).href, alt: "" }), w.brand);

export function shell() {
  const balance = h("span.balance");
  /**
   * @param {string} path
   * @param {IconName} symbol
   * @param {string} label
   * @param {Child} [extra]
   */
  const place = (path, symbol, label, extra) =>
    h("a", { href: `#${path}`, "data-path": path }, icon(symbol), h("span", label), extra);
  const places = [
    place("/", "compass", w.discover),
    place("/chats", "chat", w.chats),
    place("/wallet", "gem", w.wallet, balance),
    place("/me", "person", w.me),
    currentUser().admin && place("/admin", "shield", w.admin),
  ].filter((link) => !!link);
  const main = h("main", { tabindex: -1 });
  const notice = h("p.connection", { role: "status" });
  const element = h(
    "div.shell",
    h("button.button.skip", { onclick: () => main.focus() }, w.skip),
    h(
      "aside.sidebar",
      h("a.home", { href: "#/" }, brand()),
      h("nav.places", { "aria-label": w.navigation }, places),
      h("nav.recent", { "aria-label": w.chats }, h("h2", w.chats), conversationList({ compact: true })),
    ),
    main,
    notice,
  );

  gems.watch(({ wallet }) => fill(balance, wallet && gemCount(wallet.balance)));
  connected.watch((is) => fill(notice, !is && w.reconnecting));
  onLive(["conversation", "memory", "wallet", "prices"], refreshGems);
  fitAboveKeyboard();

  /**
   * @param {Child} view
   * @param {string} path
   */
  function show(view, path) {
    const current = path.startsWith("/characters") ? "/" : path;
    for (const each of places) each.ariaCurrent = each.dataset.path === current ? "page" : null;
    element.toggleAttribute("data-immersed", path.startsWith("/chats/"));
    fill(main, view).scrollTop = 0;
    main.focus({ preventScroll: true });
  }
  return { element, show };
}

/** iOS lays its keyboard over the page, where other systems shrink the page. */
function fitAboveKeyboard() {
  const viewport = visualViewport;
  if (!viewport) return;
  const fit = () => {
    const covered = viewport.scale === 1 ? Math.max(0, document.documentElement.clientHeight - viewport.height) : 0;
    document.documentElement.style.setProperty("--keyboard", `${covered}px`);
    if (covered) scrollTo(0, 0);
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
}
