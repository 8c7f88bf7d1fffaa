// Keeps the files under "games/" in the browser's database. src/project/browser_games.rs is the other half.
//
// Each game has a revision there, which goes up with every change. If it is not the one that this tab
// knows, another tab has changed the game, and this tab's version is stored as a copy.
"use strict";

const RETRY_MILLISECONDS = 2000;

/** @typedef {{ folder: string, revision: number, changedAt: number }} StoredGame */

const shelf = {
  /** @type {IDBDatabase | null} */
  database: null,
  /** What the database has of each game, by its folder in this tab. The two folders differ for a copy.
   * @type {Map<string, StoredGame>} */
  stored: new Map(),
  /** The paths that have been written or removed, and not stored yet.
   * @type {Set<string>} */
  changed: new Set(),
  isWriting: false,
  /** @type {string | null} */
  fault: null,
  /** @type {string | null} */
  news: null,
};

/** @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

/** @param {IDBTransaction} transaction
 * @returns {Promise<void>} */
function endOf(transaction) {
  return new Promise((done, fail) => {
    transaction.oncomplete = () => done();
    transaction.onabort = () => fail(transaction.error ?? new Error("the browser gave up"));
  });
}

/** Reads every game into `files`. */
async function loadGames() {
  try {
    const opening = indexedDB.open(habits.storageKey("games"), 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("files", { keyPath: "path" });
      opening.result.createObjectStore("games", { keyPath: "folder" });
    };
    shelf.database = await resultOf(opening);
    const transaction = shelf.database.transaction(["files", "games"]);
    for (const game of await resultOf(transaction.objectStore("games").getAll())) {
      shelf.stored.set(game.folder, game);
    }
    for (const { path, bytes } of await resultOf(transaction.objectStore("files").getAll())) {
      files.set(path, bytes);
    }
  } catch (error) {
    shelf.database = null;
    shelf.fault = error.message;
  }
}

/** @param {string} folder
 * @param {IDBObjectStore} games
 * @returns {Promise<string>} */
async function folderForCopy(folder, games) {
  const taken = await resultOf(games.getAllKeys());
  let number = 2;
  while (taken.includes(`${folder} ${number}`)) number += 1;
  return `${folder} ${number}`;
}

/** @param {IDBTransaction} transaction
 * @param {string} folder
 * @param {string[]} changedPaths
 * @returns {Promise<StoredGame | undefined>} What the database will have. */
async function storeGame(transaction, folder, changedPaths) {
  const storedFiles = transaction.objectStore("files");
  const games = transaction.objectStore("games");
  const known = shelf.stored.get(folder);
  const isDeleted = pathsUnder(folder).length === 0;
  let place = known?.folder ?? folder;
  let paths = changedPaths;

  const found = await resultOf(games.get(place));
  if (found?.revision !== known?.revision) {
    // The other tab's newer work is not this tab's to delete.
    if (isDeleted) return undefined;
    paths = pathsUnder(folder);
    if (found) {
      place = await folderForCopy(folder, games);
      const name = place.split("/")[1];
      shelf.news = `Another tab has changed a game of this name, so yours is kept as "${name}".`;
    }
  }
  for (const path of paths) {
    const storedPath = place + path.slice(folder.length);
    if (files.has(path)) storedFiles.put({ path: storedPath, bytes: files.get(path) });
    else storedFiles.delete(storedPath);
  }
  if (isDeleted) {
    games.delete(place);
    return undefined;
  }
  const game = { folder: place, revision: (found?.revision ?? 0) + 1, changedAt: Date.now() };
  games.put(game);
  return game;
}

/** One transaction holds all of the changes, so a game is never left half written. */
async function storeChanges() {
  if (shelf.isWriting || shelf.changed.size === 0 || !shelf.database) return;
  const paths = [...shelf.changed];
  shelf.changed.clear();
  shelf.isWriting = true;
  let transaction;
  try {
    transaction = shelf.database.transaction(["files", "games"], "readwrite");
    const results = new Map();
    const writeAll = async () => {
      for (const folder of new Set(paths.map(topFolderOf))) {
        const own = paths.filter((path) => topFolderOf(path) === folder);
        results.set(folder, await storeGame(transaction, folder, own));
      }
    };
    await Promise.all([endOf(transaction), writeAll()]);
    for (const [folder, game] of results) {
      if (game) shelf.stored.set(folder, game);
      else shelf.stored.delete(folder);
    }
    shelf.fault = null;
  } catch (error) {
    attempt(() => transaction.abort());
    for (const path of paths) shelf.changed.add(path);
    shelf.fault = error.message || error.name;
  }
  shelf.isWriting = false;
  setTimeout(storeChanges, shelf.fault ? RETRY_MILLISECONDS : 0);
}

/** @param {string} path
 * @param {Uint8Array | null} bytes Null removes it. */
function changeFile(path, bytes) {
  if (bytes) files.set(path, bytes);
  else files.delete(path);
  if (path.startsWith("games/")) shelf.changed.add(path);
}

/** @returns {string} As JSON, for `Storage` in src/host/browser.rs. */
function describeStorage() {
  /** @type {(folder: string) => number} */
  const changedAt = (folder) => shelf.stored.get(folder)?.changedAt ?? Date.now();
  const games = namesIn("games").map((name) => `games/${name}`);
  games.sort((first, second) => changedAt(second) - changedAt(first));
  const news = shelf.news;
  shelf.news = null;
  const fault = games.length > 0 ? shelf.fault : null;
  return JSON.stringify({ is_busy: shelf.isWriting || shelf.changed.size > 0, fault, news, games });
}

Object.assign(habits.imports, {
  hexisle_write: (path, bytes) => changeFile(get_js_object(path), get_js_object(bytes)),
  hexisle_remove: (path) => changeFile(get_js_object(path), null),
  hexisle_commit: () => void storeChanges(),
  hexisle_storage: () => js_object(describeStorage()),
});
