// What only the editor's page needs: downloads, picked and dropped files, and the site's own files.
"use strict";

/** @type {string | null} */
let picked = null;

/** The files that the user has picked or saved, which a later visit needs to go on with their game.
 * @returns {[string, string][]} */
const ownFiles = () => [...files].filter(([name]) => !name.startsWith("site/"));

/** @param {string} name
 * @param {Uint8Array} bytes */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (!name.endsWith(".toml")) return;
  files.set(name, new TextDecoder().decode(bytes));
  keep("files", JSON.stringify(ownFiles()));
}

/** They replace the last game's files, so that no level gets another's rules.
 * @param {File[]} chosen A game's levels and rules, or a map or a replay. */
async function openFiles(chosen) {
  const texts = await Promise.all(chosen.map(async (file) => [file.name, await file.text()]));
  if (texts.length === 0) return;
  const levels = texts.filter(([, text]) => !/^\s*\[\[\s*(kind|thing)\s*\]\]/m.test(text));
  const isSequel = ([name]) => levels.some(([other, text]) => other !== name && text.includes(name));
  picked = (levels.find((level) => !isSequel(level)) ?? levels[0] ?? texts[0])[0];
  if (!picked.endsWith(".replay")) ownFiles().forEach(([name]) => files.delete(name));
  texts.forEach(([name, text]) => files.set(name, text));
  keep("files", JSON.stringify(ownFiles()));
}

/** @param {string} url
 * @returns {Promise<Response>} */
async function get(url) {
  if (location.protocol === "file:") throw new Error("it must be served over HTTP, not opened as a file");
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} is missing (${response.status})`);
  return response;
}

/** @param {string} name
 * @param {string} url */
async function getSiteFile(name, url = name) {
  files.set(`site/${name}`, await (await get(url)).text());
}

Object.assign(habits, {
  // Sites on one host share its storage, so each keeps to its own folder's keys.
  storageKey: (key) => `hexisle ${new URL(".", location.href).pathname} ${key}`,
  takesKey: (event) => {
    // On a layout with no Latin letters, a shortcut goes by its key's place.
    const letter = event.key > "\u024f" ? event.code.replace("Key", "") : event.key;
    return event.ctrlKey || event.metaKey ? /^[sogyza]$/i.test(letter) : !event.altKey && !/^F1[0-2]$/.test(letter);
  },
  imports: {
    hexisle_write: (name, bytes) => download(get_js_object(name), get_js_object(bytes)),
    hexisle_pick: () => {
      const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
      input.onchange = () => openFiles([...input.files]);
      input.click();
    },
    hexisle_take_picked: () => js_object([picked, (picked = null)][0]),
  },
});

// It comes first, and keeps gl.js from taking the files.
addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
  openFiles([...event.dataTransfer.files]);
});
addEventListener("beforeunload", (event) => document.body.dataset.atRisk && event.preventDefault());

// `?replay=NAME` starts on a recorded game that is beside the page.
launch(async () => {
  const replay = new URLSearchParams(location.search).get("replay");
  withStorage(() => JSON.parse(recall("files")).forEach(([name, text]) => files.set(name, text)));
  const [program] = await Promise.all([
    get("hexisle.wasm").then((response) => response.arrayBuffer()),
    getSiteFile("level.toml"),
    getSiteFile("rules.toml"),
    replay && getSiteFile("game.replay", `./${encodeURIComponent(replay)}`),
  ]);
  // Only Export needs it, and says so if it has not come.
  getSiteFile("player.html").catch(() => {});
  return program;
});
