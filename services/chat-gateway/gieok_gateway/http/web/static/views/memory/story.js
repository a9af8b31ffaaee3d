// The story so far, newest first: arcs open into episodes, and episodes into details.
import { h } from "../../core/dom.js";
import { day } from "../../core/format.js";
import { empty } from "../../ui/states.js";
import w, { kinds } from "../../words/memory.js";
import { blockCard, firstOf } from "./block.js";

const NARRATIVE = ["arc", "episode", "detail"];

export function storyTab(panel, memory) {
  const told = memory.blocks.filter((block) => NARRATIVE.includes(block.kind)).reverse();
  if (!told.length) return empty("book", w.noStory, w.noStoryText(memory.turns_until_summary));
  const ids = new Set(told.map((block) => block.id));
  const inside = Map.groupBy(told, (block) => (ids.has(block.parent_id) ? block.parent_id : null));

  const knot = (block) =>
    h(
      "li",
      { "data-kind": block.kind },
      h("p.knot", h("b", kinds[block.kind]), day(block.at), block.turns > 0 && ` · ${w.turns(block.turns)}`),
      blockCard(panel, block),
      inside.has(block.id) && folded(block.id, inside.get(block.id)),
    );

  /** Its rows are built when it first opens: a long story has thousands. */
  function folded(id, children) {
    const { unfolded } = panel.view;
    const element = h(
      "details",
      { open: unfolded.has(id) },
      h("summary", { "data-focus": `${id} fold` }, w.inside(children.length)),
    );
    const build = () => {
      unfolded[element.open ? "add" : "delete"](id);
      if (element.open && element.children.length === 1) element.append(h("ol.story", children.map(knot)));
    };
    element.addEventListener("toggle", build);
    build();
    return element;
  }

  return firstOf(panel, "story", "ol.story", inside.get(null), knot);
}
