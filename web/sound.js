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

/** A file that this browser cannot decode stays silent.
 * @param {string} name
 * @param {(buffer: AudioBuffer) => void} use */
function withDecoded(name, use) {
  const bytes = fileNamed(name);
  if (!bytes || !sound.context) return;
  if (!sound.decoded.has(bytes)) sound.decoded.set(bytes, sound.context.decodeAudioData(bytes.slice().buffer));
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
  hexisle_sound: (path, bytes, gain, isMusic) => {
    const [name, samples] = [get_js_object(path), new Int16Array(get_js_object(bytes).slice().buffer)];
    if (isMusic) return loopMusic(name, gain);
    if (samples.length === 0) return withDecoded(name, (buffer) => startSound(buffer, gain, false));
    if (!sound.context) return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: 44100 });
    buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 32768), 0);
    startSound(buffer, gain, false);
  },
});
