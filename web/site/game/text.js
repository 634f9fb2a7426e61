// Text in and out: the clipboard, the share sheet, typing on a touch screen, and a link in the page's own address.
//
// A page may use the clipboard only over HTTPS, and only if the user agrees. Otherwise a box stands in for it.

import { canvas, element } from "./elements.js";

const dialog = element("#box", HTMLDialogElement);
const box = element("#text", HTMLTextAreaElement);
const copyButton = element("#copy", HTMLButtonElement);

/** @type {(text: string) => void} */
let deliver = () => {};
/** @type {(text: string | undefined) => void} */
let deliverTyped = () => {};
/** @type {(news: string) => void} */
let tellCopied = () => {};
/** What the game's field held, while the box stands in for one. @type {string | undefined} */
let fieldText;
let lastCopied = "";
let wasTouched = false;

addEventListener("pointerdown", (event) => (wasTouched = event.pointerType === "touch"), { capture: true });
addEventListener("keydown", () => (wasTouched = false), { capture: true });
// bevy_egui focuses a hidden field of its own for typing, but it listens to that only on some devices.
addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && canvas.focus());

dialog.addEventListener("close", () => {
  canvas.focus();
  const isDone = dialog.returnValue === "done";
  if (fieldText !== undefined) deliverTyped(isDone && box.value !== fieldText ? box.value : undefined);
  else if (isDone && !box.readOnly && box.value) deliver(box.value);
  fieldText = undefined;
});
// Enter ends the typing when the box stands in for a field, since a field has only one line.
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || fieldText === undefined) return;
  event.preventDefault();
  dialog.close("done");
});

/**
 * @param {(text: string) => void} pasted
 * @param {(text: string | undefined) => void} typed
 * @param {(news: string) => void} copied
 */
export function receiveText(pasted, typed, copied) {
  [deliver, deliverTyped, tellCopied] = [pasted, typed, copied];
  addEventListener("paste", (event) => dialog.open || pasted(event.clipboardData?.getData("text/plain") ?? ""));
  addEventListener("hashchange", followLink);
  followLink();
}

function followLink() {
  if (!/^#(open|play|beat|room)/.test(location.hash)) return;
  deliver(location.hash);
  // Take the link out of the address, so that a reload goes on from what the user has done since.
  history.replaceState(history.state, "", location.pathname + location.search);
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
 * @param {string | undefined} news is given back to the game once the clipboard has the text
 * @returns {Promise<void>}
 */
export async function writeClipboard(text, news) {
  lastCopied = text;
  try {
    await navigator.clipboard.writeText(text);
    if (dialog.open) dialog.close();
    if (news) tellCopied(news);
  } catch {
    // Safari refuses outside the input event itself, and the game asks a frame later. The button's click is such an event.
    const mayWorkFromButton = Boolean(navigator.clipboard) && !dialog.open;
    showBox(mayWorkFromButton ? "The browser wants one more click." : "To use this outside the game, copy it from this box.", text);
    [box.readOnly, copyButton.hidden] = [true, !mayWorkFromButton];
    copyButton.onclick = () => writeClipboard(text, news);
    copyButton.focus();
  }
}

/**
 * Opens the share sheet after a touch, and otherwise copies. The sheet says for itself what was done.
 * @param {string} text a link, or a few lines
 * @param {string} news is for a copy
 * @returns {Promise<void>}
 */
export async function share(text, news) {
  if (!wasTouched || !navigator.share) return writeClipboard(text, news);
  try {
    await navigator.share(text.startsWith(location.origin) ? { title: document.title, url: text } : { text });
  } catch (cause) {
    const isCalledOff = cause instanceof DOMException && cause.name === "AbortError";
    if (!isCalledOff) await writeClipboard(text, news);
  }
}

/**
 * Opens the box for a field of the game that was tapped, since a canvas cannot bring up the on-screen keyboard.
 * @param {string} field
 * @param {string} text
 */
export function offerKeyboard(field, text) {
  if (!wasTouched || dialog.open) return;
  fieldText = text;
  showBox(field, text);
}

/**
 * @param {string} request
 * @param {string} text
 */
function showBox(request, text) {
  element("#box label", HTMLLabelElement).textContent = request;
  [box.value, box.readOnly, copyButton.hidden, dialog.returnValue] = [text, false, true, ""];
  box.rows = fieldText === undefined || text.length > 40 ? 3 : 1;
  if (!dialog.open) dialog.showModal();
  box.select();
}
