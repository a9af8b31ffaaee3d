// A file can be dropped anywhere on the page.
import { h } from "../../core/dom.js";
import { empty } from "../../ui/states.js";
import w from "../../words/transfer.js";
import { importDialog } from "./import.js";

export function acceptDrops() {
  const overlay = h("div.drop-overlay", { hidden: true }, empty("upload", w.dropHere, w.dropKinds));
  document.body.append(overlay);
  const dialogOpen = () => document.querySelector("dialog:modal");
  let hideTimer = 0;

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    overlay.hidden = Boolean(dialogOpen());
    // dragleave fires for every child that is crossed, so the overlay hides when dragover stops repeating.
    clearTimeout(hideTimer);
    hideTimer = setTimeout(() => (overlay.hidden = true), 500);
  });

  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    overlay.hidden = true;
    if (!dialogOpen()) void importEach(files);
  });
}

/** @param {File[]} files */
async function importEach(files) {
  for (const file of files) await importDialog({ file });
}
