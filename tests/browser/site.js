// The editor's site in the current folder, with some replays beside it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { assertFails, click, frames, magentaShare, press, reaches, refuseStorage, scenario, served, url } from "./browser.js";

const desk = { viewport: { width: 800, height: 600 } };
const island = await readFile("level.toml", "utf8");
const rocks = (level) => level.split("rows =")[1].match(/ x\b/g).length;
const storedWork = (page) => page.evaluate(() => JSON.parse(localStorage["hexisle / work"] ?? "null"));

async function edit(page) {
  await page.goto(url);
  await reaches(page, "editing");
  await frames(page, 5);
  await press(page, "Tab");
}

async function paintRock(page, x = 400) {
  await press(page, "7");
  await click(page, x, 100);
  await page.waitForTimeout(600);
  await frames(page, 3);
}

/** The text of each file, by its name. */
async function downloads(page, count, act) {
  const all = [];
  page.on("download", (download) => all.push(download));
  await act();
  for (let wait = 0; all.length < count && wait < 100; wait++) await frames(page, 5);
  assert.equal(all.length, count);
  return Object.fromEntries(await Promise.all(all.map(async (it) => [it.suggestedFilename(), await readFile(await it.path(), "utf8")])));
}

async function drop(page, files) {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([Array.isArray(text) ? new Uint8Array(text) : text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
  await frames(page, 10);
}

scenario("work outlasts a reload, and the site's own level is still to be had", desk, async (page) => {
  await edit(page);
  await paintRock(page);
  served.set("level.toml", island.replace("sea_cost = 4", "sea_cost = 9"));
  await edit(page);
  const savedLevel = async (chord) => Object.values(await downloads(page, 2, () => press(page, chord, "Enter"))).find((text) => text.includes("rows ="));
  assert.equal(rocks(await savedLevel("Meta+s")), rocks(island) + 1);
  // File > New > this site's level
  for (const at of [[26, 15], [40, 45], [300, 311]]) await click(page, ...at);
  assert.match(await savedLevel("Control+s"), /sea_cost = 9/);
});

scenario("one save gives a level and its rules under a chosen name, and the pair opens again", desk, async (page) => {
  await edit(page);
  await press(page, "F2");
  // Units, and + kind
  for (const at of [[630, 52], [485, 222]]) await click(page, ...at);
  const saved = await downloads(page, 2, async () => {
    await press(page, "Control+s", "Control+a");
    await page.keyboard.type("cove");
    await press(page, "Enter");
  });
  assert.match(saved["cove.toml"], /rules = "rules.toml"/);
  assert.match(saved["rules.toml"], /name = "kind"/);
  await page.waitForTimeout(600);
  await edit(page);
  await page.waitForFunction(() => JSON.parse(localStorage["hexisle / work"]).is_level_saved);
  assert.equal((await storedWork(page)).rules, null, "after a reload the rules are still saved");
  await page.evaluate(() => localStorage.clear());
  await edit(page);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Control+o")]);
  await chooser.setFiles(Object.entries(saved).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));
  await frames(page, 10);
  assert.deepEqual(await downloads(page, 2, () => press(page, "Control+s")), saved);
});

scenario("a dropped level opens, and never gets the site's rules in silence", desk, async (page) => {
  served.set("rules.toml", (await readFile("rules.toml", "utf8")).replace("health = 100", "health = 7"));
  assert.match(island, /^rules = "rules.toml"/);
  await edit(page);
  await drop(page, { "theirs.toml": island.replace("sea_cost = 4", "sea_cost = 5") });
  const [game] = Object.values(await downloads(page, 1, () => press(page, "Tab", "F8"))).map((text) => JSON.parse(text));
  assert.ok(game.level.includes("sea_cost = 5") && game.rules.includes("health = 100"));
});

scenario("a Tiled map opens together with its tileset and picture", desk, async (page) => {
  await edit(page);
  const picture = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(32, 28);
    Object.assign(canvas.getContext("2d"), { fillStyle: "magenta" }).fillRect(0, 0, 32, 28);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  assert.equal(await magentaShare(page), 0);
  await drop(page, {
    "plain.png": picture,
    "plain.tsx": '<tileset name="plain" tilewidth="32" tileheight="28" tilecount="1" columns="1"><image source="../art/plain.png" width="32" height="28"/></tileset>',
    "map.tmx": `<map orientation="hexagonal" width="3" height="3" tilewidth="32" tileheight="28" hexsidelength="16" staggeraxis="x" staggerindex="odd">
      <tileset firstgid="1" source="sets/plain.tsx"/><layer name="ground" width="3" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1</data></layer></map>`,
  });
  assert.ok((await magentaShare(page)) > 0.01);
});

scenario("the editor exports a game by itself", desk, async (page) => {
  await edit(page);
  await paintRock(page);
  const exported = await downloads(page, 1, async () => {
    // File > Export > The game, as one page
    for (const at of [[26, 15], [40, 193], [350, 193]]) await click(page, ...at);
    await press(page, "Enter");
  });
  served.set("mine.html", exported["my-game.html"]);
  await page.goto(`${url}mine.html`);
  await reaches(page, "title");
  assert.equal(rocks(JSON.parse(await page.textContent("#game")).files["my-game.toml"]), rocks(island) + 1);
});

scenario("a second tab does not overwrite the first one's work", desk, async (page) => {
  const other = await page.context().newPage();
  await edit(other);
  await edit(page);
  await paintRock(page);
  const first = await storedWork(page);
  await other.bringToFront();
  await paintRock(other, 460);
  assert.deepEqual([await storedWork(other), await other.getAttribute("body", "data-at-risk")], [first, "yes"]);
});

scenario("closing with work that is not stored asks first", desk, async (page) => {
  await refuseStorage(page);
  await edit(page);
  await paintRock(page);
  const [[dialog]] = await Promise.all([once(page, "dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.accept();
});

scenario("a missing or broken file is named", { fails: true }, async (page) => {
  for (const [name, text, words] of [
    ["gl.js", null, /gl.js is missing/],
    ["hexisle.wasm", null, /hexisle.wasm is missing/],
    ["hexisle.wasm", "nonsense", /program is damaged/],
    ["level.toml", "format = 1\nrows = 3", /level.toml, line 2/],
  ]) {
    served.clear();
    served.set(name, text);
    await assertFails(page, url, words);
  }
});

for (const name of ["island-win.replay", "dungeon-win.replay", "tactics-win.replay"]) {
  scenario(`${name} has the native hash`, {}, async (page) => {
    await page.goto(`${url}?replay=${name}`);
    await reaches(page, "editing");
    await frames(page, 5);
    await press(page, "f");
    await page.waitForFunction(() => document.body.dataset.hash);
    assert.equal(await page.getAttribute("body", "data-hash"), JSON.parse(await readFile(name, "utf8")).hash);
  });
}
