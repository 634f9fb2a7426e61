// Checks the browser, downloads the game and starts it.

import { limitCanvas } from "./canvas.js";
import { showCrash, showFailure, showProgress } from "./cover.js";
import { canvas } from "./elements.js";
import { leaveKeysToBrowser } from "./keys.js";
import { saveNow } from "./storage.js";
import start from "./beaconfall.js";

/** Gzipped WebAssembly. It is unpacked here, since a host may neither compress it nor know its type. */
const GAME = new URL("beaconfall.bin", import.meta.url);
const GZIP_MARK = 0x1f;

/** @returns {Promise<WebAssembly.Module>} */
async function download() {
  const response = await fetch(GAME);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${GAME}`);
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      if (total > 0) showProgress(Math.min(received / total, 1));
      next.enqueue(chunk);
    },
  });
  // Some hosts declare the file as gzip, and then the browser has unpacked it already.
  const [sample, body] = response.body.pipeThrough(counter).tee();
  const sampler = sample.getReader();
  const isPacked = (await sampler.read()).value?.[0] === GZIP_MARK;
  sampler.cancel().catch(() => {});
  const unpacked = isPacked ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * Shows a panic, which ends in a trap in any callback. Other errors, such as an extension's, are ignored.
 * @param {unknown} error
 */
function showIfCrash(error) {
  const hasLeftTheGame = error instanceof Error && /wasm-function/.test(error.stack ?? "");
  if (error instanceof WebAssembly.RuntimeError || hasLeftTheGame) showCrash(String(error));
}

/** @returns {Promise<true | void>} whether the game has started */
async function run() {
  const graphics = document.createElement("canvas").getContext("webgl2");
  if (!graphics) {
    return showFailure("The game needs WebGL2, which this browser lacks or has switched off.",
      "Switch on hardware acceleration in its settings, or try another browser.");
  } else if (typeof DecompressionStream === "undefined") {
    return showFailure("This browser is too old for the game. Try one from 2023 or later.");
  }
  const game = await download().catch((cause) => showFailure("The game could not be loaded.", String(cause)));
  if (!game) return;
  addEventListener("error", ({ error }) => showIfCrash(error));
  addEventListener("unhandledrejection", ({ reason }) => showIfCrash(reason));
  canvas.addEventListener("webglcontextlost", () => {
    saveNow();
    showCrash("The browser has taken the graphics away.");
  });
  limitCanvas(graphics.getParameter(graphics.MAX_TEXTURE_SIZE));
  leaveKeysToBrowser();
  return start({ module_or_path: game }).then(() => true, (cause) => showCrash(String(cause)));
}

export const running = run();
