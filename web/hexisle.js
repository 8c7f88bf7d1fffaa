// The page's half of src/app/browser.rs: files, downloads and local storage.
"use strict";

/** The text of each file that the page has fetched or the user has picked.
 * @type {Map<string, string>} */
const files = new Map();
/** @type {string | null} */
let picked = null;

/** Games on one host share its storage, so each keeps to its own folder's keys.
 * @param {string} key
 * @returns {string} */
const storageKey = (key) => `hexisle ${new URL(".", location.href).pathname} ${key}`;

/** @param {string} name
 * @param {Uint8Array} bytes */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A level may be picked together with the rules file that it names. */
function pick() {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, accept: ".toml,.tmx,.tmj,.json,.replay" });
  input.onchange = async () => {
    const chosen = Array.from(input.files);
    for (const file of chosen) files.set(file.name, await file.text());
    const isRules = (/** @type {File} */ file) => files.get(file.name).includes("[[kind]]");
    picked = (chosen.find((file) => !isRules(file)) ?? chosen[0])?.name ?? null;
  };
  input.click();
}

/** Storage may be full, or forbidden in a frame.
 * @template T
 * @param {() => T} use
 * @returns {T | null} */
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

miniquad_add_plugin({
  name: "hexisle",
  version: 1,
  register_plugin: (/** @type {{env: object}} */ imports) =>
    Object.assign(imports.env, {
      hexisle_read: (name) => js_object(files.get(get_js_object(name))),
      hexisle_download: (name, bytes) => download(get_js_object(name), get_js_object(bytes)),
      hexisle_pick: pick,
      hexisle_take_picked: () => {
        const name = picked;
        picked = null;
        return js_object(name);
      },
      hexisle_load: (key) =>
        js_object(withStorage(() => localStorage.getItem(storageKey(get_js_object(key))))),
      hexisle_store: (key, text) => {
        const store = () => localStorage.setItem(storageKey(get_js_object(key)), get_js_object(text));
        return Number(withStorage(store) !== null);
      },
    }),
});

// These keys are the editor's, not the browser's.
addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && "sogyza".includes(event.key.toLowerCase());
  if (isShortcut || /^F[1-8]$/.test(event.key)) event.preventDefault();
});
canvas.addEventListener("contextmenu", (event) => event.preventDefault());

/** `?replay=NAME` starts on a recorded game that is beside the page. */
async function start() {
  const replay = new URLSearchParams(location.search).get("replay");
  const wanted = { "level.toml": "level.toml", "rules.toml": "rules.toml" };
  if (replay) wanted["game.replay"] = `./${encodeURIComponent(replay)}`;
  for (const [name, url] of Object.entries(wanted)) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
    files.set(name, await response.text());
  }
  load("hexisle.wasm");
}

start().catch((error) => {
  canvas.remove();
  document.getElementById("status").textContent =
    `hexisle could not start: ${error.message}. It must be served over HTTP, not opened as a file.`;
});
