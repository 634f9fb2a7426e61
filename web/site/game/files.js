// The user's files: chosen or dropped on the way in, and downloaded on the way out.

import { canvas, element } from "./elements.js";

const chooser = element("input[type=file]", HTMLInputElement);
const dialog = element("#chooser", HTMLDialogElement);

element("#choose", HTMLButtonElement).addEventListener("click", () => chooser.click());
dialog.addEventListener("close", () => canvas.focus());

/**
 * @param {number} mostBytes the rest of a file is not read
 * @param {(name: string, bytes?: Uint8Array) => void} receive gets no bytes for what cannot be read, such as a folder
 */
export function receiveFiles(mostBytes, receive) {
  /** @param {File} file */
  const read = (file) =>
    file.slice(0, mostBytes).arrayBuffer().then(
      (bytes) => receive(file.name, new Uint8Array(bytes)),
      () => receive(file.name),
    );
  chooser.addEventListener("change", () => {
    Array.from(chooser.files ?? []).forEach(read);
    // Clear the choice, so that choosing the same file again still fires a change.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    Array.from(event.dataTransfer?.files ?? []).forEach(read);
  });
}

/** Opens the file chooser. The game asks a frame after the click, and if that is too late the page shows a button. */
export function chooseFile() {
  // Safari ignores a late request without saying so.
  if (navigator.vendor.startsWith("Apple")) return dialog.showModal();
  try {
    chooser.showPicker();
  } catch {
    dialog.showModal();
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
