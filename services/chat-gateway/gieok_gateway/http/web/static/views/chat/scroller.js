// This scroll area is measured from its bottom (see `.scroller` in the CSS). There the browser itself
// keeps the newest line in sight as text grows or a keyboard opens, and older rows can be added above
// without touching the scroll position, which on iOS would stop a fling.
import { h } from "../../core/dom.js";

export class Scroller {
  /**
   * @param {string} label
   * @param {Child} content
   * @param {HTMLElement} rows
   */
  constructor(label, content, rows) {
    this.element = h("div.scroller", { tabindex: 0, role: "region", "aria-label": label }, content);
    this.rows = rows;
  }

  get below() {
    return -this.element.scrollTop;
  }

  get above() {
    return this.element.scrollHeight - this.element.clientHeight - this.below;
  }

  toBottom() {
    this.element.scrollTop = 0;
  }

  /**
   * Runs `change` so that what the user is reading stays where it is.
   * @param {() => void} change
   */
  keepPosition(change) {
    const { top } = this.element.getBoundingClientRect();
    const rows = [...this.rows.children];
    const first = rows.findIndex((row) => row.getBoundingClientRect().bottom > top);
    const seen = rows.slice(first, first + 4).map((row) => ({ row, top: row.getBoundingClientRect().top }));
    change();
    const anchor = seen.findLast(({ row }) => row.isConnected);
    const moved = anchor ? anchor.row.getBoundingClientRect().top - anchor.top : 0;
    if (Math.abs(moved) >= 1) this.element.scrollTop += moved;
  }
}
