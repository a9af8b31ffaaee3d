import { svg } from "../core/dom.js";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

// Each icon is drawn with strokes on a grid of 24 by 24.
const PATHS = {
  alert: `${ring(12, 12, 9)}M12 7.5v5.5M12 16.4v.1`,
  asterisk: "M12 5.5v13M6.4 8.8l11.2 6.4M17.6 8.8L6.4 15.2",
  back: "M14.5 5l-7 7 7 7",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  chat: "M12 4a8 8 0 0 1 0 16H4v-8a8 8 0 0 1 8-8zM9 10.5h6M9 14h3.5",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  compass: `${ring(12, 12, 9)}M15.5 8.5l-2 5-5 2 2-5z`,
  copy: "M10 9h9a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-9a1 1 0 0 1 1-1zM5.5 15H4V4h11v1.5",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  edit: "M4 20l1-4.5L16 4.5a2.4 2.4 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  fork: `${ring(7, 5.5, 2)}${ring(7, 18.5, 2)}${ring(17, 7.5, 2)}M7 7.5v9M17 9.5c0 5-10 2-10 7`,
  gem: "M7.5 4.5h9L21 10l-9 10-9-10zM3 10h18M9 10l3 10 3-10",
  heart: "M12 19.5C6 15.5 3.5 12.5 3.5 9.3A4.4 4.4 0 0 1 12 7.6a4.4 4.4 0 0 1 8.5 1.7c0 3.2-2.5 6.2-8.5 10.2z",
  key: `${ring(8, 15.5, 4)}M11 12.5L19.5 4M16.5 7l2.5 2.5`,
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  memory:
    "M10.5 5c.6 4.8 2.7 6.9 7.5 7.5-4.8.6-6.9 2.7-7.5 7.5-.6-4.8-2.7-6.9-7.5-7.5 4.8-.6 6.9-2.7 7.5-7.5zM18.5 3v4M16.5 5h4",
  more: `${ring(5.5, 12, 0.7)}${ring(12, 12, 0.7)}${ring(18.5, 12, 0.7)}`,
  next: "M9.5 5l7 7-7 7",
  person: `${ring(12, 8, 4)}M4.5 20c1-3.5 3.8-5 7.5-5s6.5 1.5 7.5 5`,
  pin: "M8.5 4h7M10 4v6l-3.5 4.5h11L14 10V4M12 14.5V21",
  plus: "M12 5v14M5 12h14",
  retry: "M19.5 12a7.5 7.5 0 1 1-2.4-5.5L19.5 9M19.5 4v5h-5",
  rewind: "M8.5 5L4 9.5 8.5 14M4 9.5h11a5 5 0 0 1 0 10h-4",
  search: `${ring(11, 11, 6.5)}M16 16l4.5 4.5`,
  shield: "M12 3.5l7.5 2.5v6c0 4-3 7-7.5 8.5C7.5 19 4.5 16 4.5 12V6z",
  star: "M12 4l2.4 5.2 5.6.7-4.1 3.9 1 5.6-4.9-2.7-4.9 2.7 1-5.6L4 9.9l5.6-.7z",
  stop: "M8 8h8v8H8z",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13M10.5 11v5M13.5 11v5",
  up: "M12 19V5M6 11l6-6 6 6",
  upload: "M12 15.5v-11M7.5 8.5L12 4l4.5 4.5M5 20h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": name }, svg("path", { d: PATHS[name] }));
