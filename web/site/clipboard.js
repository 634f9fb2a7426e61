// Text in and out: the clipboard, and a link in the page's own address.
//
// A page may use the clipboard only over HTTPS, and only if the user agrees. Otherwise a box stands in for it.

import { canvas, element } from "./elements.js";

const dialog = element("dialog", HTMLDialogElement);
const box = element("#clipboard", HTMLTextAreaElement);
dialog.addEventListener("close", () => canvas.focus());

/** @type {(text: string) => void} */
let deliver = () => {};

/** @param {(text: string) => void} receive */
export function receiveText(receive) {
  deliver = receive;
  addEventListener("paste", (event) => {
    event.preventDefault();
    dialog.close();
    receive(event.clipboardData?.getData("text/plain") ?? "");
  });
  addEventListener("hashchange", followLink);
  followLink();
}

function followLink() {
  if (!/^#(open|play)-/.test(location.hash)) return;
  deliver(location.hash);
  // So that a reload goes on from what the user has done since.
  history.replaceState(null, "", location.pathname + location.search);
}

/** @returns {Promise<void>} */
export async function readClipboard() {
  try {
    deliver(await navigator.clipboard.readText());
  } catch {
    showBox("Paste into this box.", "");
  }
}

/**
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function writeClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showBox("This browser does not let the game copy. Copy it from this box.", text);
  }
}

/**
 * @param {string} request
 * @param {string} text
 */
function showBox(request, text) {
  element("dialog label", HTMLLabelElement).textContent = request;
  box.value = text;
  dialog.showModal();
  box.select();
}
