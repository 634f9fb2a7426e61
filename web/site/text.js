// Text in and out: the clipboard, typing on a touch screen, and a link in the page's own address.
//
// A page may use the clipboard only over HTTPS, and only if the user agrees. Otherwise a box stands in for it.

import { canvas, element } from "./elements.js";

const dialog = element("dialog", HTMLDialogElement);
const box = element("#text", HTMLTextAreaElement);

/** @type {(text: string) => void} */
let deliver = () => {};
let lastCopied = "";
let wasTouched = false;

addEventListener("pointerdown", (event) => (wasTouched = event.pointerType === "touch"), { capture: true });
addEventListener("keydown", () => (wasTouched = false), { capture: true });
// bevy_egui focuses a hidden field of its own for typing, but it listens to that only on some devices.
addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && canvas.focus());

dialog.addEventListener("close", () => {
  canvas.focus();
  if (dialog.returnValue === "done" && !box.readOnly && box.value) deliver(box.value);
});

/** @param {(text: string) => void} receive */
export function receiveText(receive) {
  deliver = receive;
  addEventListener("paste", (event) => dialog.open || receive(event.clipboardData?.getData("text/plain") ?? ""));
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
    showBox(lastCopied ? "This is what you last copied. Use it, or paste over it." : "Paste into this box.", lastCopied);
  }
}

/**
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function writeClipboard(text) {
  lastCopied = text;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    showBox("To use this outside the game, copy it from this box.", text);
    box.readOnly = true;
  }
}

/**
 * For when one of the game's fields has been chosen. A canvas cannot bring up a keyboard on the screen.
 * @param {string} field
 */
export function offerKeyboard(field) {
  if (wasTouched && !dialog.open) showBox(`${field}: type here.`, "");
}

/**
 * @param {string} request
 * @param {string} text
 */
function showBox(request, text) {
  element("dialog label", HTMLLabelElement).textContent = request;
  [box.value, box.readOnly, dialog.returnValue] = [text, false, ""];
  dialog.showModal();
  box.select();
}
