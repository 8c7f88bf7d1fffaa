// The editor's site in the current folder, with some replays beside it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, readdir, writeFile } from "node:fs/promises";
import { assertFails, click, frames, handOn, magentaShare, newProfile, press, reaches, refuseStorage, scenario, served, stateOf, url } from "./browser.js";
import { playOrders, pressButton, until } from "./hands.js";

const desk = { viewport: { width: 800, height: 600 } };
const island = await readFile("level.toml", "utf8");
const rules = await readFile("rules.toml", "utf8");
const rocks = (level) => level.split("rows =")[1].match(/ x\b/g).length;

/** What the browser's database has, by path, once it has caught up. A picture is given by its length. */
async function stored(page) {
  await frames(page, 5);
  await page.waitForFunction(() => !document.body.dataset.atRisk);
  return page.evaluate(async () => {
    const all = await resultOf(shelf.database.transaction("files").objectStore("files").getAll());
    return Object.fromEntries(all.map(({ path, bytes }) => [path, path.endsWith(".toml") ? new TextDecoder().decode(bytes) : bytes.length]));
  });
}

/** What is stored under a name, in each game that has it. */
const storedAs = async (page, name) => Object.entries(await stored(page)).filter(([path]) => path.endsWith(name)).map(([, content]) => content);

async function edit(page) {
  // Playwright takes a moment to start catching file pickers, so it is asked long before the first.
  page.on("filechooser", () => {});
  await page.goto(url);
  await reaches(page, "editing");
  await frames(page, 5);
  await press(page, "Tab");
}

async function paintRock(page, x = 400) {
  await press(page, "7");
  await click(page, x, 100);
}

/** The path of the file that is downloaded. */
async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return download.path();
}

async function open(page, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Control+o")]);
  await chooser.setFiles(Object.entries(files).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) })));
  await frames(page, 15);
}

async function drop(page, files, [clientX, clientY] = [400, 300]) {
  await page.evaluate(
    ({ files, ...at }) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([Array.isArray(text) ? new Uint8Array(text) : text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, ...at, bubbles: true, cancelable: true }));
    },
    { files, clientX, clientY },
  );
  await frames(page, 10);
}

/** A PNG of noise, which nothing can make smaller. */
const noise = (side) => execFileSync("convert", `-size ${side}x${side} xc: +noise Random -depth 8 png24:-`.split(" "), { maxBuffer: 1e8 });

scenario("work outlasts a reload, and Save gives it as a zip", desk, async (page) => {
  await edit(page);
  await paintRock(page);
  await stored(page);
  await edit(page);
  const zip = await downloaded(page, () => press(page, "Meta+s"));
  assert.equal(rocks(execFileSync("unzip", ["-p", zip, "my-game.toml"]).toString()), rocks(island) + 1);
});

scenario("an Open that is cancelled or refused changes nothing", desk, async (page) => {
  await edit(page);
  await paintRock(page);
  const before = await stored(page);
  await open(page, {});
  await open(page, { "my-game.toml": "format = 1\nrows = 3", "rules.toml": "nonsense" });
  await open(page, { "lonely.toml": island });
  assert.deepEqual([await stored(page), Object.keys(before).length], [before, 2]);
});

scenario("two games with the same names are kept apart, and a browser's (1) is no obstacle", desk, async (page) => {
  await edit(page);
  await open(page, { "level.toml": island, "rules.toml": rules });
  await open(page, { "level (1).toml": island, "rules (1).toml": rules.replace("health = 100", "health = 7") });
  assert.deepEqual((await storedAs(page, "/rules.toml")).map((text) => text.includes("health = 100")).sort(), [false, true]);
  assert.equal((await storedAs(page, "/level.toml")).length, 2);
});

scenario("a picture does not replace another of the same name", desk, async (page) => {
  await edit(page);
  const pictures = [noise(16), noise(20)];
  // The swatches of the first two terrains.
  await drop(page, { "tile.png": [...pictures[0]] }, [25, 386]);
  await drop(page, { "tile.png": [...pictures[1]] }, [25, 418]);
  assert.deepEqual((await storedAs(page, "/tile.png")).sort(), pictures.map((picture) => picture.length).sort());
});

scenario("a second tab's changes to the same game are kept as a copy", desk, async (page) => {
  await edit(page);
  await paintRock(page);
  await stored(page);
  const other = await page.context().newPage();
  await edit(other);
  await page.bringToFront();
  await paintRock(page, 340);
  const first = await stored(page);
  await other.bringToFront();
  await paintRock(other, 460);
  const both = await stored(other);
  assert.deepEqual([{ ...both, ...first }, Object.keys(both).length], [both, 4]);
});

scenario("what format 2 kept in local storage moves over whole", desk, async (page) => {
  const changed = rules.replace("health = 100", "health = 7");
  const level = `next = "two.toml"\n${island.replace("format = 1", "format = 2")}`;
  const work = { path: "one.toml", comments: "", level, rules_path: "rules.toml", rules: changed, saved_rules: [rules, null] };
  const picture = noise(8);
  const files = [["two.toml", island], ["rules.toml", rules], ["tile.png", picture.toString("base64")]];
  served.set("blank.html", '<link rel="icon" href="data:,">');
  await page.goto(`${url}blank.html`);
  await page.evaluate((old) => Object.assign(localStorage, old), { "hexisle / work": JSON.stringify(work), "hexisle / files": JSON.stringify(files) });
  await edit(page);
  const [one] = await storedAs(page, "/one.toml");
  assert.match(one, /next = "two.toml"/);
  assert.deepEqual([await storedAs(page, "/two.toml"), await storedAs(page, "/rules.toml"), await storedAs(page, "/tile.png")], [[island], [changed], [picture.length]]);
  await until("the old copy goes", () => page.evaluate(() => !localStorage["hexisle / work"]));
});

scenario("three levels with 10 MB of art outlast a reload, go by zip to a fresh profile, and are exported and won", desk, async (page) => {
  const files = { "rules.toml": rules };
  for (const number of [1, 2, 3]) {
    files[`ground${number}.png`] = noise(1100);
    files[`level${number}.toml`] = `format = 3
pace = "steps"
rules = "rules.toml"
${number < 3 ? `next = "level${number + 1}.toml"` : ""}
goal = [1, 0]
terrains = [{ key = "g", name = "grass", color = "#8cc063", walk = 3, picture = "art/ground${number}.png" }]
units = [{ kind = "hero", at = [0, 0] }]
rows = ["0,0: g g"]`;
  }
  await edit(page);
  await open(page, files);
  await stored(page);
  await edit(page);
  const zip = await readFile(await downloaded(page, () => press(page, "Control+s")));
  assert.ok(zip.length > 10e6);
  await writeFile("three.zip", zip);
  execFileSync(process.env.HEXISLE, ["check", "three.zip"]);

  const profile = await newProfile(desk);
  const fresh = await profile.newPage();
  await edit(fresh);
  await open(fresh, { "game (1).zip": zip });
  const exported = await downloaded(fresh, async () => {
    // File > Export > The game, as one page
    for (const at of [[26, 15], [40, 220], [350, 220]]) await click(fresh, ...at);
    await press(fresh, "Enter");
  });
  served.set("three.html", await readFile(exported));
  await profile.close();

  await page.goto(`${url}three.html`);
  const hand = handOn(page, "mouse");
  await pressButton(hand, "Play");
  for (const number of [1, 2, 3]) {
    await playOrders(hand, ["go 1,0"]);
    assert.equal(await stateOf(page), "victory");
    if (number < 3) await pressButton(hand, "NextLevel");
  }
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

for (const name of (await readdir(".")).filter((name) => name.endsWith(".replay"))) {
  scenario(`${name} has the native hash`, {}, async (page) => {
    await page.goto(`${url}?replay=${name}`);
    await reaches(page, "editing");
    await frames(page, 5);
    await press(page, "f");
    await page.waitForFunction(() => document.body.dataset.hash);
    assert.equal(await page.getAttribute("body", "data-hash"), JSON.parse(await readFile(name, "utf8")).hash);
  });
}
