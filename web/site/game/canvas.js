// Keeps the canvas within the largest texture that the graphics allow. Past that it is drawn smaller, and enlarged.

import { element } from "./elements.js";

const frame = element("main", HTMLElement);

/** @param {number} mostPixels along either side */
export function limitCanvas(mostPixels) {
  const fit = () => {
    const longestSide = Math.floor((mostPixels - 1) / devicePixelRatio);
    frame.style.setProperty("--longest-side", `${longestSide}px`);
    frame.style.setProperty("--enlargement", String(Math.max(1, Math.max(innerWidth, innerHeight) / longestSide)));
  };
  const followPixelRatio = () => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, { once: true });
  };
  addEventListener("resize", fit);
  followPixelRatio();
}

/** @returns {Uint32Array} the width and height in CSS pixels, or a default while a background tab has no size */
export function canvasSize() {
  return Uint32Array.of(frame.clientWidth || 480, frame.clientHeight || 270);
}
