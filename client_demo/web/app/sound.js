// The game's sounds, made with Web Audio. A browser keeps a page silent until it has been clicked or typed on.

import { preference, setPreference } from "./preferences.js";

/**
 * @typedef {object} Note
 * @property {number} hz
 * @property {number} length in seconds, as is `at`
 * @property {number} volume
 * @property {number} at
 * @property {boolean} [noise] a rustle around that pitch, and not a tone
 */

/** @type {(hz: number, at?: number) => Note} */
const flick = (hz, at = 0) => ({ hz, at, length: 0.06, volume: 0.5, noise: true });
/** @type {(pitches: number[], step: number, length: number, volume: number) => Note[]} */
const tune = (pitches, step, length, volume) => pitches.map((hz, index) => ({ hz, at: index * step, length, volume }));

const SOUNDS = {
  card: [flick(1900)],
  deal: Array.from({ length: 10 }, (_, index) => flick(2300 + 60 * index, 0.035 * index)),
  refused: tune([150], 0, 0.14, 0.25),
  run: tune([523, 659, 784, 1047], 0.07, 0.35, 0.16),
  win: tune([523, 659, 784, 1047, 784, 1047, 1319, 1568], 0.11, 0.6, 0.16),
  theirRun: tune([392, 294], 0.12, 0.3, 0.12),
  theirLastRun: tune([392, 392, 392, 523], 0.11, 0.22, 0.16),
  theirLastDeal: tune([330, 330], 0.1, 0.12, 0.12),
  myLead: tune([587, 880], 0.09, 0.28, 0.14),
  theirLead: tune([466, 349], 0.09, 0.28, 0.14),
  reaction: tune([988], 0, 0.12, 0.1),
  tick: tune([660], 0, 0.12, 0.16),
  go: tune([1320], 0, 0.45, 0.16),
  call: tune([784, 1047, 1319, 784, 1047, 1319], 0.16, 0.4, 0.28),
};

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let hiss;

export const isSoundOn = () => preference("sound") === "on";

/** @returns {boolean} whether it is on now */
export function toggleSound() {
  setPreference("sound", isSoundOn() ? "off" : "on");
  unlock();
  playSound("card");
  return isSoundOn();
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // What is given to a suspended context is not dropped, but played all at once later.
  if (audio?.state !== "running" || !isSoundOn()) return;
  for (const note of SOUNDS[name]) playNote(audio, note);
}

/** @param {AudioContext} context @param {Note} note */
function playNote(context, { hz, at, length, volume, noise }) {
  const start = context.currentTime + at;
  const fade = new GainNode(context);
  fade.gain.setValueAtTime(0, start);
  fade.gain.linearRampToValueAtTime(volume, start + 0.004);
  fade.gain.exponentialRampToValueAtTime(0.001, start + length);
  const source = noise
    ? new AudioBufferSourceNode(context, { buffer: whiteNoise(context) })
    : new OscillatorNode(context, { type: "triangle", frequency: hz });
  const voice = noise ? source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency: hz })) : source;
  voice.connect(fade).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** @param {AudioContext} context */
function whiteNoise({ sampleRate }) {
  if (!hiss) {
    hiss = new AudioBuffer({ sampleRate, length: Math.round(sampleRate / 10) });
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1),
      0,
    );
  }
  return hiss;
}

function unlock() {
  if (!isSoundOn()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

// On every page, so that the click which led to a wait lets its end be heard.
for (const type of ["pointerup", "keydown"]) addEventListener(type, unlock, { capture: true });
