// How fond the character has grown, summary by summary, with the turning points marked.
import { api } from "../../core/api.js";
import { h, svg } from "../../core/dom.js";
import { day } from "../../core/format.js";
import { icon } from "../../ui/icons.js";
import { loaded } from "../../ui/states.js";
import w, { kinds, levels } from "../../words/memory.js";
import { showSources } from "./sources.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [28, 308, 14, 154];
const NUMBERED = 12; // more numbers than this would cover the line

export const affinityTab = ({ chat }) =>
  loaded(
    () => api.get(`${chat.path}/affinity`),
    ({ start, now, points }) => {
      const turns = points.flatMap((point, index) =>
        point.turning_points.map((block) => ({ block, point, step: index + 1 })),
      );
      return [
        h(
          "div.bond-now",
          h(
            "span.hearts",
            { "aria-hidden": true },
            [1, 2, 3, 4, 5].map((level) => h("i", { "data-full": level <= now.level }, icon("heart"))),
          ),
          h("strong", levels[now.level]),
          h("small", w.score(now.level, now.score)),
        ),
        points.length ? chart([start, ...points], turns) : h("p.hint", w.noAffinity),
        turns.length > 0 &&
          h(
            "section.group",
            h("h3", kinds.turning_point),
            h(
              "ol.turning-points",
              turns.map(({ block, point }) =>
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

function chart(series, turns) {
  const x = (step) => LEFT + (step / (series.length - 1)) * (RIGHT - LEFT);
  const y = (score) => BOTTOM - (score / 100) * (BOTTOM - TOP);
  const line = series.map(({ score }, step) => `${x(step).toFixed(1)},${y(score).toFixed(1)}`).join(" ");
  const numbered = turns.length <= NUMBERED;
  const marks = turns.map(({ block, point, step }, index) =>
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
    { viewBox: "0 0 320 178", role: "img", "aria-label": w.chart(series[0].score, series.at(-1).score) },
    [0, 20, 40, 60, 80, 100].map((score) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(score), y2: y(score) }),
      svg("text", { x: LEFT - 8, y: y(score) + 3, "text-anchor": "end" }, score),
    ]),
    svg("polygon", { points: `${LEFT},${BOTTOM} ${line} ${RIGHT},${BOTTOM}` }),
    svg("polyline", { points: line }),
    marks,
    svg("text", { x: LEFT, y: 173 }, day(series[1].at)),
    svg("text", { x: RIGHT, y: 173, "text-anchor": "end" }, day(series.at(-1).at)),
  );
}
