// Shows a character's picture or, without one, a patchwork pattern (조각보) that is generated from its id.
import { api, request } from "../core/api.js";
import { h, svg } from "../core/dom.js";

/** @typedef {{ id: string, name?: string, avatar?: string | null }} Pictured */
/** @typedef {"small" | "medium" | "large" | "cover"} Size */

const PALETTES = [
  ["#27476b", "#4d7aa3", "#a9c6d6", "#f0d9a8", "#e39a6c"],
  ["#a83a2c", "#dc7350", "#f2b27e", "#f8e3c2", "#6f8f7b"],
  ["#2b5f55", "#5b9482", "#b4d2b8", "#f3e3b5", "#dd9a5b"],
  ["#5b3a6b", "#94679c", "#d5aec6", "#f6dfd3", "#e2a95c"],
  ["#9c3555", "#d46f84", "#f2b5b0", "#fae6d2", "#7fa39a"],
  ["#7d5420", "#c58f35", "#ecc873", "#f7ebc9", "#5f8296"],
];

const graphemes = new Intl.Segmenter();

/**
 * Maps a character's id to the version of its picture.
 * @type {Map<string, Promise<string | null>>}
 */
const versions = new Map();
/**
 * Maps an id and a version to the picture's blob address.
 * @type {Map<string, Promise<string | undefined>>}
 */
const pictures = new Map();

/** @param {string} seed */
function randomFrom(seed) {
  let state = Array.from(seed).reduce(
    (hash, letter) => Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 16777619),
    2166136261,
  );
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/**
 * @param {() => number} random
 * @param {number[]} area
 * @param {number} cuts
 * @returns {{ x: number, y: number, width: number, height: number }[]}
 */
function patches(random, [x, y, width, height], cuts) {
  if (!cuts) return [{ x, y, width, height }];
  const share = 0.3 + random() * 0.4;
  const halves =
    width > height
      ? [
          [x, y, width * share, height],
          [x + width * share, y, width * (1 - share), height],
        ]
      : [
          [x, y, width, height * share],
          [x, y + height * share, width, height * (1 - share)],
        ];
  return halves.flatMap((half) => patches(random, half, cuts - 1));
}

/**
 * If `character` does not say whether it has an avatar, that is looked up.
 * @param {Pictured} character
 * @param {Size} [size]
 */
export function avatar(character, size = "medium") {
  const random = randomFrom(character.id);
  const colours = PALETTES[Math.floor(random() * PALETTES.length)];
  let shade = 0;
  const rectangles = patches(random, [0, 0, 100, 100], size === "cover" ? 5 : 3).map((patch) => {
    shade = (shade + 1 + Math.floor(random() * (colours.length - 1))) % colours.length;
    return svg("rect", { ...patch, fill: colours[shade] });
  });
  const element = h(
    `span.avatar.${size}`,
    { "aria-hidden": true, style: { "--avatar-colour": colours[0] } },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "xMidYMid slice" }, rectangles),
    h(
      "b",
      graphemes
        .segment(character.name || "?")
        .containing(0)
        ?.segment.toUpperCase(),
    ),
  );
  void pictureOf(character).then((src) => src && element.replaceChildren(h("img", { src, alt: "" })));
  return element;
}

/**
 * Makes the avatar of a user or a persona, which has no picture.
 * @param {{ id: string, name?: string }} owner
 * @param {Size} [size]
 */
export const monogram = ({ id, name }, size) => avatar({ id, name, avatar: null }, size);

/** @param {Pictured} character */
async function pictureOf({ id, avatar: known }) {
  if (known !== undefined) versions.set(id, Promise.resolve(known));
  else if (!versions.has(id))
    versions.set(
      id,
      fetchVersion(id).catch(() => null),
    );
  const version = await versions.get(id);
  if (!version) return null;
  const name = id + version;
  if (!pictures.has(name))
    pictures.set(
      name,
      fetchPicture(id).catch(() => void pictures.delete(name)),
    );
  return pictures.get(name);
}

/** @param {string} id */
const fetchVersion = async (id) => (await api.get(`/characters/${id}`)).avatar;

/**
 * An <img> cannot send the token, so the picture is fetched and shown from a blob.
 * @param {string} id
 */
const fetchPicture = async (id) =>
  URL.createObjectURL(await request("GET", `/characters/${id}/avatar`, (response) => response.blob()));
