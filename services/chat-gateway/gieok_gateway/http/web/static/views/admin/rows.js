// Builds the buttons that the admin's lists share.
import { button, iconButton } from "../../ui/buttons.js";
import common from "../../words/common.js";

/** @param {() => unknown} open */
export const addButton = (open) => button(common.add, () => void open(), { look: "quiet", symbol: "plus" });

/**
 * @param {string} name
 * @param {() => unknown} open
 */
export const editButton = (name, open) =>
  iconButton("edit", `${common.edit}: ${name}`, () => void open(), { "data-focus": name });
