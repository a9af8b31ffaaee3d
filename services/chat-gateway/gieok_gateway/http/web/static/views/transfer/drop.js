// A file can be dropped anywhere on the page.
import { h } from "../../core/dom.js";
import { empty } from "../../ui/states.js";
import w from "../../words/transfer.js";
import { importDialog } from "./import.js";

export function acceptDrops() {
  const veil = h("div.veil", { hidden: true }, empty("upload", w.dropHere, w.dropKinds));
  document.body.append(veil);
  const dialogOpen = () => document.querySelector("dialog:modal");
  let leaving;

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = Boolean(dialogOpen());
    clearTimeout(leaving); // dragleave fires for every child that is crossed, but dragover repeats
    leaving = setTimeout(() => (veil.hidden = true), 500);
  });

  addEventListener("drop", (event) => {
    const files = [...event.dataTransfer.files];
    if (!files.length) return;
    event.preventDefault();
    veil.hidden = true;
    if (!dialogOpen()) importEach(files);
  });
}

async function importEach(files) {
  for (const file of files) await importDialog({ file });
}
