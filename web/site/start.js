// Checks the browser, downloads the game and starts it.

import { showCrash, showFailure, showProgress } from "./cover.js";
import { canvas } from "./elements.js";
import { leaveKeysToBrowser } from "./keys.js";
import start from "./beaconfall.js";

/** Gzipped WebAssembly. It is unpacked here, since a host may neither compress it nor know its type. */
const GAME = "beaconfall.bin";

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
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/** @returns {Promise<void>} */
async function run() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return showFailure("The game needs WebGL2, which this browser lacks or has switched off.",
      "Switch on hardware acceleration in its settings, or try another browser.");
  } else if (typeof DecompressionStream === "undefined") {
    return showFailure("This browser is too old for the game. Try one from 2023 or later.");
  }
  const game = await download().catch((cause) => showFailure("The game could not be loaded.", String(cause)));
  if (!game) return;
  // A panic ends in a trap, in whichever callback it happens.
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && showCrash(String(error)));
  addEventListener("unhandledrejection", ({ reason }) => showCrash(String(reason)));
  canvas.addEventListener("webglcontextlost", () => showCrash("The browser has taken the graphics away."));
  leaveKeysToBrowser();
  await start({ module_or_path: game });
}

void run();
