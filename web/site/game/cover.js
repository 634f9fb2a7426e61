// What covers the canvas while the game loads, and when it cannot run.

import { saveFrameRate } from "./canvas.js";
import { canvas, element } from "./elements.js";

const cover = element("#cover", HTMLElement);
const bar = element("progress", HTMLProgressElement);
const news = element("#news", HTMLElement);
const again = element("#cover button", HTMLButtonElement);
again.addEventListener("click", () => location.reload());

let hasFailed = false;

/** @param {number} share of the download, from 0 to 1 */
export function showProgress(share) {
  bar.value = share;
  news.textContent = share < 1 ? `Loading… ${Math.floor(100 * share)}%` : "Starting…";
}

export function showGame() {
  cover.hidden = !hasFailed;
  canvas.focus();
  void saveFrameRate();
}

/**
 * Only the first failure is shown, since later ones follow from it.
 * @param {string} text
 * @param {string} detail
 */
export function showFailure(text, detail = "") {
  if (hasFailed) return;
  hasFailed = true;
  news.textContent = text;
  element("#detail", HTMLElement).textContent = detail;
  [cover.hidden, bar.hidden, again.hidden] = [false, true, false];
  dispatchEvent(new Event("gamestopped"));
}

/** @param {string} cause */
export function showCrash(cause) {
  showFailure("The game has crashed. What it had saved is still there, so start it again to go on.", cause);
}
