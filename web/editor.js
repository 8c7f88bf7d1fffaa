// What only the editor's page needs: downloads, picked and dropped files, and the site's own files.
"use strict";

/** @typedef {{ path: string, file: File }} Chosen A file, with its path from what was picked. */

/** What the program has yet to take, as JSON for src/host/drops.rs.
 * @type {string | null} */
let dropped = null;
let picksSoFar = 0;

/** @param {string} name
 * @param {Uint8Array} bytes */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Puts files into a folder of their own, so that they replace nothing, and tells the program.
 * @param {Chosen[]} chosen
 * @param {[number, number] | null} at The pixel that they were dropped on. */
async function offerFiles(chosen, at) {
  if (chosen.length === 0) return;
  for (const path of pathsUnder(`picked/${picksSoFar}`)) files.delete(path);
  picksSoFar += 1;
  const folder = `picked/${picksSoFar}`;
  const plainPaths = chosen.map(({ path }) => withoutCopyNumber(path));
  for (const [index, { path, file }] of chosen.entries()) {
    const plain = plainPaths[index];
    const isOnlyOne = plainPaths.indexOf(plain) === plainPaths.lastIndexOf(plain);
    const isLoose = !path.includes("/");
    const bytes = new Uint8Array(await file.arrayBuffer());
    files.set(`${folder}/${isLoose && isOnlyOne ? plain : path}`, bytes);
  }
  dropped = JSON.stringify([namesIn(folder).map((name) => `${folder}/${name}`), at]);
}

/** @param {Error} error */
function reportUnread(error) {
  shelf.news = `The browser could not read those files: ${error.message}`;
}

/** @param {boolean} isFolder */
function pick(isFolder) {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: isFolder });
  input.onchange = () => {
    const chosen = [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    offerFiles(chosen, null).catch(reportUnread);
  };
  input.click();
}

/** @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>} */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => entry.file(done, fail));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = entry.createReader();
  const found = [];
  // A folder is handed over a part at a time.
  for (;;) {
    const part = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (part.length === 0) return found;
    for (const inner of part) found.push(...(await filesIn(inner)));
  }
}

/** @param {DragEvent} event */
async function takeDrop(event) {
  const at = [event.clientX * dpi_scale(), event.clientY * dpi_scale()];
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
  let chosen = [...event.dataTransfer.files].map((file) => ({ path: file.name, file }));
  if (entries.some((entry) => entry?.isDirectory)) {
    chosen = (await Promise.all(entries.filter(Boolean).map(filesIn))).flat();
  }
  await offerFiles(chosen, at);
}

/** The editor as one file holds its files in itself, gzipped. A site has them beside the page.
 * @param {string} name
 * @returns {Promise<ArrayBuffer>} */
async function siteFile(name) {
  const held = document.getElementById(`file ${name}`);
  if (held) {
    const gzipped = new Blob([fromBase64(held.textContent)]).stream();
    return new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  if (location.protocol === "file:") throw new Error("it must be served over HTTP; from disk, open hexisle.html");
  const response = await fetch(`./${encodeURIComponent(name)}`);
  if (!response.ok) throw new Error(`${name} is missing (${response.status})`);
  return response.arrayBuffer();
}

/** @param {string} name
 * @param {string} nameOnSite */
async function loadSiteFile(name, nameOnSite = name) {
  files.set(`site/${name}`, new Uint8Array(await siteFile(nameOnSite)));
}

/** Formats 1 and 2 kept one game's files in local storage. The program makes a game of them. */
function loadOldFiles() {
  for (const [name, text] of JSON.parse(recall("files")) ?? []) {
    const isArt = /\.(png|jpe?g|gif|bmp|wav|ogg)$/i.test(name);
    files.set(`picked/old/${name}`, isArt ? fromBase64(text) : new TextEncoder().encode(text));
  }
}

/** Safari opens a file picker only during the click or key that asks for it, so the program must act now. */
function actWithinGesture() {
  if (globalThis.wasm_exports) runFrames();
}

Object.assign(habits, {
  // Sites on one host share its storage, so each keeps to its own folder's keys.
  storageKey: (key) => `hexisle ${new URL(".", location.href).pathname} ${key}`,
  takesKey: (event) => {
    // On a layout with no Latin letters, a shortcut goes by its key's place.
    const letter = event.key > "\u024f" ? event.code.replace("Key", "") : event.key;
    if (event.ctrlKey || event.metaKey) return /^[sogyza]$/i.test(letter);
    return !event.altKey && !/^F1[0-2]$/.test(letter);
  },
});

Object.assign(habits.imports, {
  hexisle_download: (name, bytes) => download(get_js_object(name), get_js_object(bytes)),
  hexisle_pick: (isFolder) => pick(Boolean(isFolder)),
  hexisle_take_dropped: () => {
    const taken = dropped;
    dropped = null;
    return js_object(taken);
  },
});

// It comes first, and keeps gl.js from taking the files.
addEventListener("drop", (event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
  takeDrop(event).catch(reportUnread);
});
addEventListener("click", actWithinGesture);
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && /^o$/i.test(event.key)) actWithinGesture();
});
addEventListener("beforeunload", (event) => {
  if (document.body.dataset.atRisk) event.preventDefault();
});

// `?replay=NAME` starts on a recorded game that is beside the page.
launch(async () => {
  const replay = new URLSearchParams(location.search).get("replay");
  attempt(loadOldFiles);
  const [program] = await Promise.all([
    siteFile("hexisle.wasm"),
    loadGames(),
    loadSiteFile("level.toml"),
    loadSiteFile("rules.toml"),
    replay && loadSiteFile("game.replay", replay),
  ]);
  // Only Export needs it, and says so if it has not come.
  loadSiteFile("player.html").catch(() => {});
  return program;
});
