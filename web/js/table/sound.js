// The table's sounds, made on the spot from noise and sine waves.

import { state } from "./state.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer | undefined} */
let hiss;

/** Most browsers allow sound only after a touch; some count the one that led to this page. */
export function prepareSound() {
  const wake = () => {
    if (state.settings.muted || !window.AudioContext) return;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
  };
  for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true });
  setTimeout(wake, 1000);
}

/**
 * @param {AudioContext} audio
 * @param {number} start
 * @param {number} length
 * @param {number} volume
 */
function envelope(audio, start, length, volume) {
  const node = new GainNode(audio, { gain: 0 });
  const { gain } = node;
  gain.setValueAtTime(0, start);
  gain.linearRampToValueAtTime(volume, start + Math.min(0.012, length / 4));
  gain.exponentialRampToValueAtTime(0.0005, start + length);
  node.connect(audio.destination);
  return node;
}

/** @typedef {(audio: AudioContext, at: number) => void} Sound */

/**
 * Card on cloth.
 * @type {(delay: number, length: number, pitch: number, volume: number) => Sound}
 */
const rustle = (delay, length, pitch, volume) => (audio, at) => {
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: 0.8 });
  source.connect(filter).connect(envelope(audio, at + delay, length, volume));
  source.start(at + delay, Math.random() / 2, length);
};

/**
 * A small bell, `note` semitones above middle C.
 * @type {(delay: number, note: number, length?: number) => Sound}
 */
const bell =
  (delay, note, length = 0.7) =>
  (audio, at) => {
    for (const overtone of [1, 2, 3]) {
      const tone = new OscillatorNode(audio, { frequency: 261.63 * 2 ** (note / 12) * overtone });
      tone.connect(envelope(audio, at + delay, length / overtone, 0.13 / overtone ** 2));
      tone.start(at + delay);
      tone.stop(at + delay + length);
    }
  };

/** @type {(gap: number, ...notes: number[]) => Sound[]} */
const tune = (gap, ...notes) => notes.map((note, index) => bell(gap * index, note));

const SOUNDS = {
  card: [rustle(0, 0.09, 1900, 0.3), rustle(0.03, 0.07, 380, 0.5)],
  sweep: [rustle(0, 0.38, 1100, 0.2)],
  deal: Array.from({ length: 13 }, (_, index) => rustle(index * 0.065, 0.05, 2600, 0.2)),
  turn: tune(0.12, 14, 19),
  hurry: tune(0.18, 21, 21, 21),
  chat: [bell(0, 24, 0.25)],
  handWon: tune(0.1, 12, 16, 19),
  handLost: tune(0.16, 7, 4),
  matchWon: [...tune(0.13, 7, 12, 16, 19, 16, 19), bell(0.85, 24, 1.8), bell(0.85, 12, 1.8)],
  matchLost: [...tune(0.28, 12, 10, 7), bell(0.9, 3, 1.6)],
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (state.settings.muted || context?.state !== "running") return;
  for (const part of SOUNDS[name]) part(context, context.currentTime);
}
