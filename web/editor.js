// What only the editor's page needs: downloads, picked and dropped files, and the site's own files.
"use strict";

/** @type {string | null} */
let picked = null;

/** Pictures and sounds that the program has yet to take, as it wants them.
 * @type {string | null} */
let dropped = null;

/** @type {(name: string) => boolean} */
const isArt = (name) => /\.(png|jpe?g|gif|bmp|wav|ogg)$/i.test(name);
/** @type {(bytes: Uint8Array) => string} */
const textOf = (bytes) => new TextDecoder().decode(bytes);
/** @type {(bytes: Uint8Array) => string} */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** The files that the user has picked or saved.
 * @returns {[string, Uint8Array][]} */
const ownFiles = () => [...files].filter(([name]) => !name.startsWith("site/"));

/** A later visit needs them to go on with the game. Art that would crowd out the work is left out. */
function keepFiles() {
  const hasRoom = ownFiles().reduce((sum, [, bytes]) => sum + bytes.length, 0) < 2_000_000;
  const kept = ownFiles().filter(([name]) => hasRoom || !isArt(name));
  keep("files", JSON.stringify(kept.map(([name, bytes]) => (isArt(name) ? [name, toBase64(bytes)] : [name, textOf(bytes)]))));
}

/** @param {string} name
 * @param {Uint8Array} bytes */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (!name.endsWith(".toml")) return;
  files.set(name, bytes);
  keepFiles();
}

/** A game replaces the last game's files, so that no level gets another's rules. Art is added to them.
 * @param {File[]} chosen
 * @param {[number, number]} at The pixel that they were dropped on. */
async function openFiles(chosen, at) {
  const all = await Promise.all(chosen.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
  const texts = all.filter(([name]) => /\.(toml|tmx|tmj|json|replay)$/i.test(name)).map(([name, bytes]) => [name, textOf(bytes)]);
  const games = texts.filter(([name, text]) => !/\.json$/i.test(name) || /"orientation"\s*:\s*"hexagonal"/i.test(text));
  const levels = games.filter(([, text]) => !/^\s*\[\[\s*(kind|thing)\s*\]\]/m.test(text));
  const isSequel = ([name]) => levels.some(([other, text]) => other !== name && text.includes(name));
  picked = (levels.find((level) => !isSequel(level)) ?? levels[0] ?? games[0])?.[0] ?? null;
  if (picked && !picked.endsWith(".replay")) ownFiles().forEach(([name]) => files.delete(name));
  if (!picked && all.length > 0) dropped = JSON.stringify([all.map(([name]) => name).sort(), at]);
  all.forEach(([name, bytes]) => files.set(name, bytes));
  keepFiles();
}

/** @param {FileSystemEntry} entry
 * @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
  const [reader, found] = [entry.createReader(), []];
  // A folder is handed over a part at a time.
  for (let part; (part = await new Promise((done, fail) => reader.readEntries(done, fail))).length > 0; ) found.push(...part);
  return (await Promise.all(found.map(filesIn))).flat();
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
  files.set(`site/${name}`, new Uint8Array(await (await get(url)).arrayBuffer()));
}

Object.assign(habits, {
  // Sites on one host share its storage, so each keeps to its own folder's keys.
  storageKey: (key) => `hexisle ${new URL(".", location.href).pathname} ${key}`,
  takesKey: (event) => {
    // On a layout with no Latin letters, a shortcut goes by its key's place.
    const letter = event.key > "\u024f" ? event.code.replace("Key", "") : event.key;
    return event.ctrlKey || event.metaKey ? /^[sogyza]$/i.test(letter) : !event.altKey && !/^F1[0-2]$/.test(letter);
  },
});

Object.assign(habits.imports, {
  hexisle_write: (name, bytes) => download(get_js_object(name), get_js_object(bytes)),
  hexisle_pick: (isFolder) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, webkitdirectory: isFolder });
    input.onchange = () => openFiles([...input.files], [-1, -1]);
    input.click();
  },
  hexisle_take_picked: () => js_object([picked, (picked = null)][0]),
  hexisle_take_dropped: () => js_object([dropped, (dropped = null)][0]),
});

// It comes first, and keeps gl.js from taking the files.
addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry?.());
  const plain = [...event.dataTransfer.files];
  const found = entries.every(Boolean) ? Promise.all(entries.map(filesIn)) : Promise.resolve(plain);
  found.then((all) => openFiles(all.flat(), [event.clientX * dpi_scale(), event.clientY * dpi_scale()]));
});
addEventListener("beforeunload", (event) => document.body.dataset.atRisk && event.preventDefault());

// `?replay=NAME` starts on a recorded game that is beside the page.
launch(async () => {
  const replay = new URLSearchParams(location.search).get("replay");
  withStorage(() => JSON.parse(recall("files")).forEach(([name, text]) => files.set(name, isArt(name) ? fromBase64(text) : new TextEncoder().encode(text))));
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
