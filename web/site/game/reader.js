// What a screen reader gets in place of the canvas: a live region, and on request an unseen copy of each widget.

import { canvas, element } from "./elements.js";

/**
 * @typedef {object} Widget
 * @property {string} id
 * @property {string} name
 * @property {boolean} is_control
 * @property {boolean} is_disabled
 * @property {boolean | null} is_on
 * @property {number[]} place the left, top, width and height
 */

const MOST_LINES = 5;

const spoken = element("#spoken", HTMLElement);
const copies = element("#widgets", HTMLElement);
const request = element("#reader > button", HTMLButtonElement);

/** @type {(id: bigint) => void} */
let press = () => {};

request.addEventListener("click", () => {
  request.hidden = true;
  // This presses nothing, but wakes the game.
  press(0n);
  canvas.focus();
});

/** @param {string} text */
export function announce(text) {
  spoken.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (spoken.childElementCount > MOST_LINES) spoken.firstElementChild?.remove();
}

/** @returns {boolean} */
export function isMirroring() {
  return Boolean(request.hidden);
}

/** @param {(id: bigint) => void} receive */
export function receivePresses(receive) {
  press = receive;
}

/**
 * A copy that is still wanted is left in place, since a reader's cursor may be on it.
 * @param {string} json a list of widgets
 */
export function mirror(json) {
  /** @type {Widget[]} */
  const widgets = JSON.parse(json);
  const ids = new Set(widgets.map(({ id }) => id));
  Array.from(copies.children).forEach((copy) => ids.has(copy.id) || copy.remove());
  widgets.forEach(({ id, name, is_control, is_disabled, is_on, place }, index) => {
    const create = () => Object.assign(document.createElement(is_control ? "button" : "p"), { id, tabIndex: -1 });
    const copy = document.getElementById(id) ?? create();
    if (copy.textContent !== name) copy.textContent = name;
    [copy.style.left, copy.style.top, copy.style.width, copy.style.height] = place.map((pixels) => `${pixels}px`);
    copy.toggleAttribute("disabled", is_disabled);
    copy.ariaPressed = is_on ? "true" : null;
    copy.onclick = () => press(BigInt(id));
    if (copies.children[index] !== copy) copies.insertBefore(copy, copies.children[index]);
  });
}
