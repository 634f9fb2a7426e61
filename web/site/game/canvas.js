// Draws the canvas smaller, and enlarges it, where the screen has more pixels than a texture may or than run smoothly.

import { element } from "./elements.js";

const frame = element("main", HTMLElement);

/** The pixel ratio that a slow, dense screen falls back to. */
const THRIFTY_RATIO = 2;
/** In milliseconds. A phone that saves power shows a frame every 33, and that is not slow. */
const SLOW_FRAME = 36;
const FRAMES_MEASURED = 20;
/** The lower ratio stays only if a frame then takes at most this share of the time. */
const WORTH_IT = 0.85;

let mostPixels = Infinity;
let mostRatio = Infinity;
let factor = 1;

function fit() {
  const longestSide = Math.floor((mostPixels - 1) / devicePixelRatio);
  factor = Math.max(1, Math.max(innerWidth, innerHeight) / longestSide, devicePixelRatio / mostRatio);
  frame.style.setProperty("--longest-side", `${longestSide}px`);
  frame.style.setProperty("--enlargement", String(factor));
}

/** @param {number} pixels the most along either side */
export function limitCanvas(pixels) {
  mostPixels = pixels;
  const followPixelRatio = () => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followPixelRatio, { once: true });
  };
  addEventListener("resize", fit);
  followPixelRatio();
}

/** @returns {Promise<number>} the median time of the next frames, in milliseconds */
async function frameTime() {
  const times = [];
  for (let last = await new Promise(requestAnimationFrame); times.length < FRAMES_MEASURED; ) {
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times.sort((one, other) => one - other)[FRAMES_MEASURED / 2];
}

/**
 * Waits for frames to be slow on a dense screen, and then tries fewer pixels.
 * @returns {Promise<void>}
 */
export async function saveFrameRate() {
  if (devicePixelRatio <= THRIFTY_RATIO) return;
  let before;
  while ((before = await frameTime()) < SLOW_FRAME) await new Promise((resolve) => setTimeout(resolve, 2000));
  mostRatio = THRIFTY_RATIO;
  fit();
  if ((await frameTime()) > WORTH_IT * before) mostRatio = Infinity;
  fit();
}

/** @returns {number} how many times larger the canvas is shown than it is laid out */
export function enlargement() {
  return factor;
}

/** @returns {Uint32Array} the width and height in CSS pixels, or a default while a background tab has no size */
export function canvasSize() {
  return Uint32Array.of(frame.clientWidth || 480, frame.clientHeight || 270);
}
