// The files that the program may read. They are all in the page's memory.
"use strict";

/** Each file by its path, such as "games/Cove/art/tree.png".
 * @type {Map<string, Uint8Array>} */
const files = new Map();
/** An exported game's pictures, which the browser decodes.
 * @type {Map<string, ImageBitmap>} */
const pictures = new Map();
/** A number for each file's bytes, which tells the program when they have been replaced.
 * @type {WeakMap<Uint8Array, number>} */
const versions = new WeakMap();
let lastVersion = 0;

/** The folder of one game, or of the files that were picked together.
 * @param {string} path
 * @returns {string} */
function topFolderOf(path) {
  return path.split("/").slice(0, 2).join("/");
}

/** @param {string} folder
 * @returns {string[]} */
function pathsUnder(folder) {
  return [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
}

/** The names of the files and folders that are directly in a folder.
 * @param {string} folder
 * @returns {string[]} */
function namesIn(folder) {
  const names = new Set();
  for (const path of pathsUnder(folder)) {
    names.add(path.slice(folder.length + 1).split("/")[0]);
  }
  return [...names].sort();
}

/** A browser calls the second download of "level.toml" "level (1).toml".
 * @param {string} name
 * @returns {string} */
function withoutCopyNumber(name) {
  return name.replace(/ ?\(\d+\)(\.\w+)$/, "$1");
}

/** Files that are picked one by one lose their folders, so among those the name alone will do.
 * @param {string} path
 * @returns {Uint8Array | undefined} */
function fileNamed(path) {
  if (files.has(path) || !path.startsWith("picked/")) return files.get(path);
  /** @type {(path: string) => string} */
  const bareName = (path) => withoutCopyNumber(path.split("/").pop()).toLowerCase();
  const namesake = pathsUnder(topFolderOf(path)).find((other) => bareName(other) === bareName(path));
  return files.get(namesake);
}

/** @param {Uint8Array | undefined} bytes
 * @returns {number} */
function versionOf(bytes) {
  if (!bytes) return 0;
  if (!versions.has(bytes)) {
    lastVersion += 1;
    versions.set(bytes, lastVersion);
  }
  return versions.get(bytes);
}

/** @param {string} digits
 * @returns {Uint8Array} */
function fromBase64(digits) {
  const letters = atob(digits);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = letters.charCodeAt(index);
  }
  return bytes;
}
