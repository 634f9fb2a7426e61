// The game swallows every key that reaches its canvas, so the browser's own shortcuts are stopped before that.

/** The keys that the game gets with Ctrl or Cmd, for editing. Paste is left out, as it must reach the browser. */
const EDITING_KEYS = /^(a|c|x|z|Backspace|Delete|Home|End|Arrow(Left|Right)|Control|Meta|Shift)$/i;

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isBrowsers({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
  // On a layout of another alphabet, a shortcut goes by the key's place.
  const name = /^[ -~]+$/.test(key) ? key : code.replace("Key", "");
  // Some layouts type brackets with AltGr, which Windows reports as Ctrl and Alt.
  if ((ctrlKey && !altKey) || metaKey) return !EDITING_KEYS.test(name) || (shiftKey && /^[ac]$/i.test(name));
  return /^F\d+$/.test(key) || (altKey && !ctrlKey && /^([a-z0-9]|Arrow.*|Home)$/i.test(key));
}

export function leaveKeysToBrowser() {
  addEventListener("keydown", (event) => isBrowsers(event) && event.stopPropagation(), { capture: true });
}
