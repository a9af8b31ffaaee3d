// Shows where a block came from, and how it has changed since.
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { moment } from "../../core/format.js";
import { dialog } from "../../ui/dialog.js";
import { section } from "../../ui/layout.js";
import { loaded } from "../../ui/states.js";
import w, { kinds, statuses } from "../../words/memory.js";
import { quotes } from "./quotes.js";

/** @import { Chat } from "../chat/chat.js" */

/**
 * @param {Chat} chat
 * @param {Api.Schema<"Remembered">} block
 */
export function showSources(chat, { id, kind }) {
  /** @param {Api.Schema<"Version">} each */
  const version = (each) =>
    h(
      "li",
      h("time", moment(each.at)),
      h("span", each.text ?? (each.retired ? w.retired : each.status ? statuses[each.status] : w.byHand)),
    );
  void dialog(
    kinds[kind],
    (close) =>
      loaded(
        () => api.get(`${chat.path}/memory/blocks/${id}`),
        ({ text, sources, history }) => [
          h("p.lead", text),
          history.length > 1 && section(w.history, null, h("ul.versions", history.map(version))),
          section(w.sources, null, quotes(chat, sources, close) || h("p.hint", w.noSources)),
        ],
      ),
    { wide: true },
  );
}
