// Plays the game's samples through Web Audio, which a browser allows only after a key or a touch.

/** @type {{ context: AudioContext, volume: GainNode } | undefined} */
let output;
/** @type {Map<number, { source: AudioBufferSourceNode, level: GainNode }>} */
const loops = new Map();

function wake() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (!output) {
    const context = new AudioContext();
    output = { context, volume: new GainNode(context) };
    output.volume.connect(context.destination);
  }
  // Without a sound device the context stays suspended, and the game is silent.
  (document.hidden ? output.context.suspend() : output.context.resume()).catch(() => {});
}

for (const type of ["pointerup", "pointerdown", "keydown"]) addEventListener(type, wake, { capture: true });
document.addEventListener("visibilitychange", wake);
addEventListener("gamestopped", () => setVolume(0, 0.05));

/** @returns {boolean} */
export function isAudible() {
  return output?.context.state === "running";
}

/**
 * @param {AudioContext} context
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} sampleRate
 * @returns {AudioBufferSourceNode} already started
 */
function sound(context, samples, sampleRate) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.start();
  return source;
}

/**
 * @param {GainNode} node
 * @param {number} gain
 * @param {number} seconds
 */
function fade(node, gain, seconds) {
  node.gain.setTargetAtTime(gain, node.context.currentTime, seconds / 4);
}

/**
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} rate
 * @param {number} gain
 * @param {number} pan
 */
export function play(samples, rate, gain, pan) {
  if (!output) return;
  const { context, volume } = output;
  const louder = sound(context, samples, rate).connect(new GainNode(context, { gain }));
  louder.connect(new StereoPannerNode(context, { pan })).connect(volume);
}

/**
 * Starts the loop if need be, and stops it at a gain of 0.
 * @param {number} id
 * @param {Float32Array<ArrayBuffer>} samples
 * @param {number} rate
 * @param {number} gain
 * @param {number} seconds
 */
export function fadeLoop(id, samples, rate, gain, seconds) {
  if (!output) return;
  const { context, volume } = output;
  const loop = loops.get(id) ?? { source: sound(context, samples, rate), level: new GainNode(context, { gain: 0 }) };
  loop.source.loop = true;
  loop.source.connect(loop.level).connect(volume);
  fade(loop.level, gain, seconds);
  loops.set(id, loop);
  if (gain === 0) {
    loop.source.stop(context.currentTime + 2 * seconds);
    loops.delete(id);
  }
}

/**
 * @param {number} gain
 * @param {number} seconds
 */
export function setVolume(gain, seconds) {
  if (output) fade(output.volume, gain, seconds);
}
