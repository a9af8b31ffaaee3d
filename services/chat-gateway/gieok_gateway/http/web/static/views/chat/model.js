// Chooses a conversation's model, temperature and reply length, with each model's price in view.
import { api } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { gems, modelOf, priceOf, refreshGems, replyReason } from "../../core/gems.js";
import { formDialog } from "../../ui/dialog.js";
import { choices, select } from "../../ui/fields.js";
import w from "../../words/chat.js";
import common from "../../words/common.js";

/** @import { Chat } from "./chat.js" */

/** @type {[tokens: number, label: string][]} */
const LENGTHS = [
  [150, w.shortReplies],
  [400, w.mediumReplies],
  [800, w.longReplies],
];
const TEMPERATURES = Array.from({ length: 21 }, (_, tenths) => tenths / 10);

/** @param {Chat} chat */
export async function chooseModel(chat) {
  if (!gems.value.models.length) await refreshGems();
  const { chat_model, temperature, reply_tokens } = chat.conversation.value;
  const open = new AbortController();
  const lengths = [...LENGTHS];
  if (reply_tokens && !lengths.some(([tokens]) => tokens === reply_tokens))
    lengths.push([reply_tokens, w.upToTokens(reply_tokens)]);
  const temperatures = [...new Set([...TEMPERATURES, temperature ?? 0])]
    .toSorted((one, other) => one - other)
    .map((each) => [each, each]);
  /** @type {[string, Child][]} */
  const options = gems.value.models.map(({ id, name }) => [id, [h("b", name), priceLabel(id, open.signal)]]);
  await formDialog({
    title: w.modelSettings,
    fields: [
      choices(w.model, "chat_model", options, { value: chat_model, look: "options" }),
      select(w.replyLength, "reply_tokens", [["", w.anyLength], ...lengths], { value: reply_tokens ?? "" }),
      select(w.temperature, "temperature", [["", w.ownTemperature], ...temperatures], {
        value: temperature ?? "",
        hint: w.temperatureHint,
      }),
    ],
    save: async (values) =>
      (chat.conversation.value = await api.patch(chat.path, {
        chat_model: values.chat_model,
        temperature: values.temperature ? Number(values.temperature) : null,
        reply_tokens: values.reply_tokens ? Number(values.reply_tokens) : null,
      })),
  });
  open.abort();
}

/**
 * Makes the button that names the conversation's model. It shows only where there is a choice.
 * @param {Chat} chat
 */
export function modelButton(chat) {
  const element = h("button.chosen-model", { type: "button", title: w.modelSettings });
  element.addEventListener("click", () => void chooseModel(chat));
  chat.watchPrices(() => {
    element.hidden = gems.value.models.length < 2;
    fill(element, modelOf(chat.conversation.value.chat_model)?.name);
  });
  return element;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
function priceLabel(id, signal) {
  const element = h("small");
  gems.watch(() => {
    const price = priceOf(replyReason("chat_message", id));
    fill(element, price ? w.perReply(price) : common.free);
  }, signal);
  return element;
}
