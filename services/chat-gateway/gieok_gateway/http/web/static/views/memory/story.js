// Shows the story so far, newest first. Arcs open into episodes, and episodes into details.
import { h } from "../../core/dom.js";
import { day } from "../../core/format.js";
import { empty } from "../../ui/states.js";
import w, { kinds } from "../../words/memory.js";
import { blockCard, collapsedList } from "./block.js";

/** @import { Panel } from "./panel.js" */

const STORY_KINDS = ["arc", "episode", "detail"];

/**
 * @param {Panel} panel
 * @param {Api.Memory} memory
 */
export function storyTab(panel, memory) {
  const summaries = memory.blocks.filter((block) => STORY_KINDS.includes(block.kind)).toReversed();
  if (!summaries.length) return empty("book", w.noStory, w.noStoryText(memory.turns_until_summary));
  const ids = new Set(summaries.map((block) => block.id));
  const childrenOf = Map.groupBy(summaries, (block) =>
    block.parent_id && ids.has(block.parent_id) ? block.parent_id : null,
  );

  /**
   * @param {Api.Block} block
   * @returns {HTMLElement}
   */
  const item = (block) =>
    h(
      "li",
      { "data-kind": block.kind },
      h("p.story-label", h("b", kinds[block.kind]), day(block.at), block.turns > 0 && ` · ${w.turns(block.turns)}`),
      blockCard(panel, block),
      childrenOf.has(block.id) && folded(block.id),
    );

  /**
   * Its rows are built when it first opens, since a long story has thousands.
   * @param {string} id
   */
  function folded(id) {
    const children = childrenOf.get(id) ?? [];
    const { unfolded } = panel.view;
    const element = h(
      "details",
      { open: unfolded.has(id) },
      h("summary", { "data-focus": `${id} fold` }, w.inside(children.length)),
    );
    const build = () => {
      unfolded[element.open ? "add" : "delete"](id);
      if (element.open && element.children.length === 1) element.append(h("ol.story", children.map(item)));
    };
    element.addEventListener("toggle", build);
    build();
    return element;
  }

  return collapsedList(panel, "story", "ol.story", childrenOf.get(null) ?? [], item);
}
