// The page's half of src/host/browser_speaker.rs.
"use strict";

const sound = {
  /** A browser allows one only after a click or a key.
   * @type {AudioContext | null} */
  context: null,
  /** @type {GainNode | null} */
  master: null,
  volume: 1,
  /** @type {WeakMap<Uint8Array, Promise<AudioBuffer>>} */
  decoded: new WeakMap(),
  /** The files that this browser cannot decode, each with what waits for it.
   * @type {Map<string, (buffer: AudioBuffer) => void>} */
  awaited: new Map(),
  /** Those of them that the program has not been asked to decode yet.
   * @type {string[]} */
  undecoded: [],
  /** What should be looping, and what is.
   * @type {{ name: string, gain: number, source?: AudioBufferSourceNode }} */
  music: { name: "", gain: 0 },
};

/** @type {(buffer: AudioBuffer, gain: number, loop: boolean) => AudioBufferSourceNode} */
function startSound(buffer, gain, loop) {
  const source = new AudioBufferSourceNode(sound.context, { buffer, loop });
  source.connect(new GainNode(sound.context, { gain })).connect(sound.master);
  source.start();
  return source;
}

/** @param {Int16Array} samples Each channel's in turn.
 * @param {number} numberOfChannels
 * @param {number} sampleRate
 * @returns {AudioBuffer} */
function bufferOf(samples, numberOfChannels, sampleRate) {
  const length = Math.max(1, samples.length / numberOfChannels);
  const buffer = new AudioBuffer({ length, numberOfChannels, sampleRate });
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const levels = buffer.getChannelData(channel);
    for (let index = 0; index < length; index++) {
      levels[index] = samples[index * numberOfChannels + channel] / 32768;
    }
  }
  return buffer;
}

/** The program decodes what the browser cannot.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {Promise<AudioBuffer>} */
async function decode(name, bytes) {
  try {
    return await sound.context.decodeAudioData(bytes.slice().buffer);
  } catch {
    sound.undecoded.push(name);
    return new Promise((done) => sound.awaited.set(name, done));
  }
}

/** @param {string} name
 * @param {(buffer: AudioBuffer) => void} use */
function withDecoded(name, use) {
  const bytes = fileNamed(name);
  if (!bytes || !sound.context) return;
  if (!sound.decoded.has(bytes)) sound.decoded.set(bytes, decode(name, bytes));
  sound.decoded.get(bytes).then(use, () => {});
}

/** @type {(name: string, gain: number) => void} */
function loopMusic(name, gain) {
  sound.music.source?.stop();
  const music = (sound.music = { name, gain });
  withDecoded(name, (buffer) => music === sound.music && (music.source = startSound(buffer, gain, true)));
}

function wakeSound() {
  if (!sound.context && globalThis.AudioContext) {
    // Otherwise an iPhone's silent switch mutes the game.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    sound.context = new AudioContext();
    sound.master = new GainNode(sound.context, { gain: sound.volume });
    sound.master.connect(sound.context.destination);
    loopMusic(sound.music.name, sound.music.gain);
  }
  if (!hasFailed) sound.context?.resume();
}

for (const event of ["pointerup", "keydown"]) addEventListener(event, wakeSound, true);

Object.assign(habits.imports, {
  hexisle_volume: (volume) => {
    sound.volume = volume;
    if (sound.master) sound.master.gain.value = volume;
  },
  hexisle_take_undecoded: () => js_object(sound.undecoded.shift()),
  hexisle_decoded: (name, bytes, perSecond) => {
    const samples = new Int16Array(get_js_object(bytes).slice().buffer);
    attempt(() => sound.awaited.get(get_js_object(name))(bufferOf(samples, 2, perSecond)));
  },
  hexisle_sound: (path, bytes, gain, isMusic) => {
    const [name, samples] = [get_js_object(path), new Int16Array(get_js_object(bytes).slice().buffer)];
    if (isMusic) return loopMusic(name, gain);
    if (samples.length === 0) return withDecoded(name, (buffer) => startSound(buffer, gain, false));
    if (sound.context) startSound(bufferOf(samples, 1, 44100), gain, false);
  },
});
