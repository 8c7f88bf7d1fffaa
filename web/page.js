// The page's half of src/host/browser.rs, for an exported game and for the editor.
// It uses the globals of miniquad's gl.js and of sapp_jsutils.js, once `launch` has its program.
"use strict";

/** What the editor's page does otherwise. */
const habits = {
  /** @type {(key: string) => string} */
  storageKey: (key) => `hexisle ${key}`,
  /** Whether the browser is to be kept from acting on a key.
   * @type {(event: KeyboardEvent) => boolean} */
  takesKey: (event) => !event.ctrlKey && !event.metaKey && !event.altKey && !/^(Tab|F\d+)$/.test(event.key),
  /** @type {Record<string, Function>} */
  imports: {},
};

const stage = document.getElementById("glcanvas");
let hasFailed = false;

/** Stops the program, and shows the first cause.
 * @param {string} message */
function fail(message) {
  if (hasFailed) return;
  hasFailed = true;
  sound.context?.suspend();
  globalThis.wasm_exports = new Proxy({}, { get: () => () => {} });
  stage.style.display = "none";
  document.getElementById("status").style.display = "";
  document.querySelector("#status p").textContent = message;
  document.body.dataset.state = "error";
}

/** For what a browser may refuse, such as storage that is full or forbidden in a frame.
 * @template T
 * @param {() => T} use
 * @returns {T | null} */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {string} key
 * @param {string} text Empty to forget it.
 * @returns {boolean} Whether it was kept. */
function keep(key, text) {
  const name = habits.storageKey(key);
  return attempt(() => (text ? localStorage.setItem(name, text) : localStorage.removeItem(name))) !== null;
}

/** @param {string} key
 * @returns {string | null} */
function recall(key) {
  return attempt(() => localStorage.getItem(habits.storageKey(key)));
}

/** @returns {string[]} */
function keptKeys() {
  const prefix = habits.storageKey("");
  const names = attempt(() => Object.keys(localStorage)) ?? [];
  return names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

const font = {
  /** The game's own.
   * @type {FontFace | null} */
  face: null,
  /** It goes up when the letters change. */
  version: 0,
};

/** @param {Uint8Array} bytes Empty for the browser's own font, which also stands in for one that is damaged. */
function useFont(bytes) {
  if (font.face) document.fonts.delete(font.face);
  font.face = bytes.length > 0 ? new FontFace("game", bytes) : null;
  font.version += 1;
  if (!font.face) return;
  document.fonts.add(font.face);
  font.face.load().then(() => (font.version += 1), () => {});
}

const pad = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
/** @type {(pixels: number) => string} */
const fontOf = (pixels) => `500 ${pixels}px game, system-ui, sans-serif`;

/** As a share of the font's size.
 * @param {number} letter
 * @returns {number} */
function advance(letter) {
  pad.font = fontOf(100);
  return pad.measureText(String.fromCodePoint(letter)).width / 100;
}

/** How much a letter covers each pixel of a box, with the pen at x and y.
 * @type {(letter: number, pixels: number, width: number, height: number, x: number, y: number) => Uint8Array} */
function rasterize(letter, pixels, width, height, x, y) {
  Object.assign(pad.canvas, { width, height });
  pad.font = fontOf(pixels);
  pad.fillText(String.fromCodePoint(letter), x, y);
  return new Uint8Array(pad.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 3));
}

/** Its width in four bytes, and then its pixels.
 * @param {ImageBitmap} picture
 * @returns {Uint8Array} */
function pixelsOf(picture) {
  const { width, height } = picture;
  Object.assign(pad.canvas, { width, height });
  pad.drawImage(picture, 0, 0);
  const bytes = new Uint8Array(4 + 4 * width * height);
  new DataView(bytes.buffer).setUint32(0, width, true);
  bytes.set(pad.getImageData(0, 0, width, height).data, 4);
  return bytes;
}

/** gl.js knows no Cmd key, takes AltGr for Ctrl and Alt, and gives no letter with Ctrl.
 * @param {KeyboardEvent} event */
function sendKey(event) {
  const isAltGr = event.getModifierState("AltGraph");
  const isCommand = (event.ctrlKey && !isAltGr) || event.metaKey;
  const modifiers = Number(event.shiftKey) + 2 * Number(isCommand) + 4 * Number(event.altKey && !isAltGr);
  const code = into_sapp_keycode(event.code.replace("Meta", "Control")) ?? 0;
  if (habits.takesKey(event)) event.preventDefault();
  if (event.type === "keyup") return wasm_exports.key_up(code, modifiers);
  wasm_exports.key_down(code, modifiers, event.repeat);
  if ([...event.key].length === 1) wasm_exports.key_press(event.key.codePointAt(0));
}

/** Enough of them for an input to reach a button, and for the button to act. */
function runFrames() {
  for (let frame = 0; frame < 3; frame++) wasm_exports.frame();
}

function takeInput() {
  Object.assign(stage, { onkeydown: sendKey, onkeyup: sendKey, onkeypress: null });
  stage.oncontextmenu = (event) => event.preventDefault();
  stage.onpointerdown = (event) => {
    stage.focus({ preventScroll: true });
    // So that a button which is let go outside the page is heard of.
    stage.setPointerCapture(event.pointerId);
  };
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    // A hidden page gets no frames, and needs these to pause and to store what it has.
    wasm_exports.focus(false);
    runFrames();
  });
  // In another page's frame, taking the keyboard is for the player's first click to do.
  if (window === top) stage.focus();
}

/** @param {() => Promise<ArrayBuffer>} getProgram It also fills `files`. */
async function launch(getProgram) {
  addEventListener("error", (event) => fail(`hexisle has stopped: ${event.message}`));
  stage.addEventListener("webglcontextlost", () => fail("The browser has taken the graphics away. Reload to go on."));
  if (document.readyState === "loading") await new Promise((done) => addEventListener("DOMContentLoaded", done));
  if (document.body.dataset.state === "error") return;
  try {
    if (!stage.getContext("webgl")) throw new Error("it needs WebGL, which this browser lacks or has switched off");
    const program = await WebAssembly.compile(await getProgram()).catch((error) => {
      throw error instanceof WebAssembly.CompileError ? new Error(`its program is damaged (${error.message})`) : error;
    });
    register_plugins(plugins);
    // gl.js raises an alert where WEBGL_depth_texture is missing, as in WebKit. Nothing here needs it.
    globalThis.alert = console.warn;
    // A phone's third pixel to the point costs twice the work, and cannot be seen.
    dpi_scale = () => Math.min(devicePixelRatio || 1, 2);
    Object.assign(importObject.env, habits.imports, {
      dpi_scale,
      hexisle_has_touch_screen: () => Number(matchMedia("(pointer: coarse)").matches),
      hexisle_advance: advance,
      hexisle_rasterize: (...measures) => js_object(rasterize(...measures)),
      hexisle_read: (name) => js_object(fileNamed(get_js_object(name))),
      hexisle_version: (name) => versionOf(fileNamed(get_js_object(name))),
      hexisle_list: (folder) => js_object(namesIn(get_js_object(folder)).join("\n")),
      hexisle_use_font: (bytes) => useFont(get_js_object(bytes)),
      hexisle_font_version: () => font.version,
      hexisle_keys: () => js_object(keptKeys().join("\n")),
      hexisle_is_inspected: () => Number("inspect" in document.body.dataset),
      hexisle_pixels: (name) => js_object(pictures.has(get_js_object(name)) ? pixelsOf(pictures.get(get_js_object(name))) : null),
      hexisle_load: (key) => js_object(recall(get_js_object(key))),
      hexisle_keep: (key, text) => Number(keep(get_js_object(key), get_js_object(text))),
      hexisle_announce: (key, value) => {
        const [name, text] = [key, value].map(get_js_object);
        if (name === "error") fail(text);
        else if (!hasFailed) document.body.setAttribute(`data-${name}`, text);
      },
    });
    const { exports } = await WebAssembly.instantiate(program, importObject);
    if (hasFailed) return;
    [wasm_memory, wasm_exports] = [exports.memory, exports];
    document.getElementById("status").style.display = "none";
    exports.main();
    takeInput();
  } catch (error) {
    fail(`This page cannot start: ${error.message}.`);
  }
}
