// A character's picture or, without one, a patchwork cloth (조각보) that is sewn from its id.
import { api, request } from "../core/api.js";
import { h, svg } from "../core/dom.js";

const CLOTHS = [
  ["#27476b", "#4d7aa3", "#a9c6d6", "#f0d9a8", "#e39a6c"],
  ["#a83a2c", "#dc7350", "#f2b27e", "#f8e3c2", "#6f8f7b"],
  ["#2b5f55", "#5b9482", "#b4d2b8", "#f3e3b5", "#dd9a5b"],
  ["#5b3a6b", "#94679c", "#d5aec6", "#f6dfd3", "#e2a95c"],
  ["#9c3555", "#d46f84", "#f2b5b0", "#fae6d2", "#7fa39a"],
  ["#7d5420", "#c58f35", "#ecc873", "#f7ebc9", "#5f8296"],
];

const characters = new Map();
const pictures = new Map();

function randomFrom(seed) {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash ^ letter.codePointAt(0), 16777619), 2166136261);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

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

/** `size` is "small", "medium", "large" or "cover". A `character` without `avatar` is looked up. */
export function avatar(character, size = "medium") {
  const random = randomFrom(character.id);
  const colours = CLOTHS[Math.floor(random() * CLOTHS.length)];
  let shade = 0;
  const cloth = patches(random, [0, 0, 100, 100], size === "cover" ? 5 : 3).map((patch) => {
    shade = (shade + 1 + Math.floor(random() * (colours.length - 1))) % colours.length;
    return svg("rect", { ...patch, fill: colours[shade] });
  });
  const element = h(
    `span.avatar.${size}`,
    { "aria-hidden": true, style: { "--dye": colours[0] } },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "xMidYMid slice" }, cloth),
    h("b", [...(character.name || "?")][0].toUpperCase()),
  );
  pictureOf(character).then((src) => src && element.replaceChildren(h("img", { src, alt: "" })));
  return element;
}

/** The avatar of someone who is no character, and so has no picture. */
export const monogram = ({ id, name }, size) => avatar({ id, name, avatar: null }, size);

async function pictureOf({ id, avatar: version }) {
  if (version !== undefined) characters.set(id, { avatar: version });
  else if (!characters.has(id))
    characters.set(
      id,
      api.get(`/characters/${id}`).catch(() => ({})),
    );
  const known = (await characters.get(id)).avatar;
  if (!known) return null;
  // An <img> cannot send the token, so the picture is fetched and shown from a blob.
  if (!pictures.has(id + known))
    pictures.set(
      id + known,
      fetchPicture(id).catch(() => void pictures.delete(id + known)),
    );
  return pictures.get(id + known);
}

const fetchPicture = async (id) => URL.createObjectURL(await (await request("GET", `/characters/${id}/avatar`)).blob());
