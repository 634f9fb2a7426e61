// Keeps one entry in the history for each thing that Back can close: a scene, a card over it, and a drop-down.
//
// Each entry also has the game's place, so that a reload finds it.

/** How many things the game has open. */
let wanted = 0;
/** @type {{ scene: string, card: string } | undefined} */
let place;
/** Whether the page is itself going back, to drop entries that the game has closed. */
let isDropping = false;

/** @returns {number} */
function depth() {
  return history.state?.depth ?? 0;
}

function keepInStep() {
  if (isDropping) return;
  const entries = depth();
  if (entries > wanted) {
    isDropping = true;
    return history.go(wanted - entries);
  }
  try {
    history.replaceState({ ...history.state, ...place, depth: entries }, "");
    for (let next = entries + 1; next <= wanted; next++) history.pushState({ ...history.state, depth: next }, "");
  } catch {
    // Safari refuses after a hundred changes in a few seconds. The next change catches up.
  }
}

/**
 * @param {string} scene
 * @param {string} card
 * @param {number} open how many things Back can close
 */
export function notePlace(scene, card, open) {
  [place, wanted] = [{ scene, card }, open];
  keepInStep();
}

/** @returns {string[]} the scene and the card, or nothing on a first visit */
export function placeBeforeReload() {
  return history.state?.scene ? [history.state.scene, history.state.card] : [];
}

/** @param {() => void} goBack */
export function receiveBack(goBack) {
  addEventListener("popstate", ({ state }) => {
    // A link in the address makes an entry of its own, which is dropped once the link has been read.
    if (state?.depth === undefined) {
      history.replaceState({ depth: wanted + 1 }, "");
      return addEventListener("hashchange", keepInStep, { once: true });
    }
    const isUsers = !isDropping && depth() < wanted;
    isDropping = false;
    if (isUsers) goBack();
    else keepInStep();
  });
}
