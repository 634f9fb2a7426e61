// All that the game asks of the page. `src/game/platform/browser/page.rs` declares the same functions.

export { canvasSize, enlargement } from "./canvas.js";
export { showCrash, showGame } from "./cover.js";
export { chooseFile, download, receiveFiles } from "./files.js";
export { notePlace, placeBeforeReload, receiveBack } from "./history.js";
export { announce, isMirroring, mirror, receivePresses } from "./reader.js";
export {
  closeSocket, isSocketClosed, noteSeat, openSocket, receiveFromSocket, seatBeforeReload, sendOnSocket, server,
} from "./rooms.js";
export { fadeLoop, isAudible, play, setVolume } from "./sound.js";
export { hasStorage, itemsUnder, keepSaving, readItem, removeItem, writeItem } from "./storage.js";
export { offerKeyboard, readClipboard, receiveText, share, writeClipboard } from "./text.js";

/** @returns {string} what a link begins with */
export function address() {
  return location.origin + location.pathname;
}

/**
 * @param {string} name
 * @returns {string | undefined} its value in the address's query
 */
export function parameter(name) {
  return new URLSearchParams(location.search).get(name) ?? undefined;
}

/** @returns {boolean} */
export function hasCmdKey() {
  return /Mac|iPad|iPhone/.test(navigator.userAgent);
}

export function switchFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen?.();
  // Where full screen is forbidden, the page stays as it is.
  change?.catch(() => {});
}
