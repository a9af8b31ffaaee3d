// Charts the character's affinity after each summary, with the turning points marked.
import { api } from "../../core/api.js";
import { h, svg } from "../../core/dom.js";
import { day } from "../../core/format.js";
import { icon } from "../../ui/icons.js";
import { empty, loaded } from "../../ui/states.js";
import w, { kinds, levels } from "../../words/memory.js";
import { showSources } from "./sources.js";

/** @import { Panel } from "./panel.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [28, 308, 14, 154];
const NUMBERED = 12; // More numbers than this would cover the line.

/**
 * @param {Panel} panel
 * @param {Api.Memory} memory
 */
export const affinityTab = (panel, memory) =>
  memory.affinity_on ? history(panel) : empty("heart", w.affinityOff, w.affinityOffText);

/** @param {Panel} panel */
const history = ({ chat }) =>
  loaded(
    () => api.get(`${chat.path}/affinity`),
    ({ start, now, points }) => {
      const turningPoints = points.flatMap((point, index) =>
        point.turning_points.map((block) => ({ block, point, step: index + 1 })),
      );
      return [
        h(
          "div.affinity-now",
          h(
            "span.hearts",
            { "aria-hidden": true },
            [1, 2, 3, 4, 5].map((level) => h("i", { "data-full": level <= now.level }, icon("heart"))),
          ),
          h("strong", levels[now.level]),
          h("small", w.score(now.level, now.score)),
        ),
        points.length ? chart(start, points, turningPoints) : h("p.hint", w.noAffinity),
        turningPoints.length > 0 &&
          h(
            "section.group",
            h("h3", kinds.turning_point),
            h(
              "ol.turning-points",
              turningPoints.map(({ block, point }) =>
                h(
                  "li",
                  h(
                    "button",
                    { onclick: () => showSources(chat, block) },
                    h("span", block.text),
                    h("small", day(point.at)),
                  ),
                ),
              ),
            ),
          ),
      ];
    },
  );

/**
 * @param {Api.Schema<"Affinity">} start
 * @param {Api.Schema<"AffinityPoint">[]} points
 * @param {{ block: { text: string }, point: { score: number }, step: number }[]} turningPoints
 */
function chart(start, points, turningPoints) {
  const series = [start, ...points];
  const last = points[points.length - 1];
  /** @param {number} step */
  const x = (step) => LEFT + (step / (series.length - 1)) * (RIGHT - LEFT);
  /** @param {number} score */
  const y = (score) => BOTTOM - (score / 100) * (BOTTOM - TOP);
  const line = series.map(({ score }, step) => `${x(step).toFixed(1)},${y(score).toFixed(1)}`).join(" ");
  const numbered = turningPoints.length <= NUMBERED;
  const marks = turningPoints.map(({ block, point, step }, index) =>
    svg(
      "g.mark",
      { transform: `translate(${x(step)} ${y(point.score)})` },
      svg("title", block.text),
      svg("circle", { r: numbered ? 8 : 3 }),
      numbered && svg("text", { y: 3.3 }, index + 1),
    ),
  );
  return svg(
    "svg.chart",
    { viewBox: "0 0 320 178", role: "img", "aria-label": w.chart(start.score, last.score) },
    [0, 20, 40, 60, 80, 100].map((score) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(score), y2: y(score) }),
      svg("text", { x: LEFT - 8, y: y(score) + 3, "text-anchor": "end" }, score),
    ]),
    svg("polygon", { points: `${LEFT},${BOTTOM} ${line} ${RIGHT},${BOTTOM}` }),
    svg("polyline", { points: line }),
    marks,
    svg("text", { x: LEFT, y: 173 }, day(points[0].at)),
    svg("text", { x: RIGHT, y: 173, "text-anchor": "end" }, day(last.at)),
  );
}
