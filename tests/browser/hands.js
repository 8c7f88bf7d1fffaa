// Plays an exported game as a person would. The page says where everything is in its `data-inspect`.
// A `hand` has `evaluate(script)`, which gives what a script returns, and `tap(x, y)`, in shares of the window.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export async function until(what, get) {
  for (const began = Date.now(); Date.now() - began < Number(process.env.PATIENCE ?? 120) * 1000; await sleep(40)) {
    const found = await get();
    if (found) return found;
  }
  assert.fail(`never: ${what}`);
}

export async function look(hand) {
  const { state, inspect } = await hand.evaluate("document.body.dataset.inspect ??= ''; return { ...document.body.dataset }");
  assert.notEqual(state, "error", await hand.evaluate("return document.querySelector('#status p').textContent"));
  return inspect ? { state, ...JSON.parse(inspect) } : { state, buttons: [] };
}

/** A look from another frame than an earlier one. With no earlier one, it waits for the first frame. */
const lookAfter = (hand, earlier) =>
  until("another frame", async () => {
    const view = await look(hand);
    const isNewFrame = view.cells && view.seconds !== earlier?.seconds;
    return isNewFrame && view;
  });

/** In shares of the window a second. A view that glides slower is within two pixels of its goal. */
const RESTING_SPEED = 0.02;

/** A look at which a tap would count: the view rests, and the game is not on guard against a slip.
 * Every tap waits for one, so that nothing depends on how fast the machine is. */
export async function calmLook(hand) {
  let now = await lookAfter(hand);
  return until("the game is calm", async () => {
    const before = now;
    now = await lookAfter(hand, before);
    const moved = Math.hypot(now.cells[0][0] - before.cells[0][0], now.cells[0][1] - before.cells[0][1]);
    return now.takes_any_tap && moved < RESTING_SPEED * (now.seconds - before.seconds) && now;
  });
}

/** The game takes one press or release in a frame, so what a tap did shows some frames later. */
async function tap(hand, x, y) {
  await hand.tap(x, y);
  let view = await look(hand);
  for (let frame = 0; frame < 4; frame++) view = await lookAfter(hand, view);
}

const buttonIn = (view, name) => view.buttons.find((it) => it.name === name || it.label?.toLowerCase().startsWith(name));

export async function pressButton(hand, name) {
  const at = await until(`the button ${name}`, async () => {
    const button = buttonIn(await calmLook(hand), name);
    return button?.is_ready && button.at;
  });
  await tap(hand, ...at);
}

/** Where a cell is in the window. The game tells that of the cells 0,0, 1,0 and 0,1. */
function placeOf(view, q, r) {
  const [zero, alongQ, alongR] = view.cells;
  return [0, 1].map((axis) => zero[axis] + q * (alongQ[axis] - zero[axis]) + r * (alongR[axis] - zero[axis]));
}

const WHOLE_WINDOW = [[0, 0], [1, 1]];
const isInside = ([x, y], [[left, top], [right, bottom]]) => left <= x && x <= right && top <= y && y <= bottom;

/** Waits until nothing covers the cell. It waits out any remark, whose next page might cover it. */
async function tapCell(hand, q, r) {
  const at = await until(`the cell ${q},${r} is in the open`, async () => {
    const view = await calmLook(hand);
    const place = placeOf(view, q, r);
    const isCovered = view.covered.some((box) => isInside(place, box));
    return isInside(place, WHOLE_WINDOW) && !isCovered && !buttonIn(view, "NextRemark") && place;
  });
  await tap(hand, ...at);
}

/** Reads whatever is said, until the game takes an order or is over. */
export const ready = (hand) =>
  until("the game takes an order", async () => {
    const view = await calmLook(hand);
    if (buttonIn(view, "NextSpeech")) await pressButton(hand, "NextSpeech");
    else return (view.takes_orders || view.state !== "playing") && view;
  });

/** The orders of a script's first level. */
export const firstLevelOf = (script) => script.split("\n\n")[1].split("\n").filter((line) => /^\w/.test(line));

export async function playOrders(hand, orders) {
  for (const order of orders) {
    const [, verb, name, q, r] = order.match(/^(\w+)(?: ([a-z]+))?(?: (-?\d+),(-?\d+))?$/);
    const before = await ready(hand);
    const isGiven = (view) => view.orders > before.orders || view.state !== "playing";
    if (verb === "select") {
      if (String(before.selected) !== `${q},${r}`) await tapCell(hand, q, r);
      assert.equal(String((await look(hand)).selected), `${q},${r}`, `not taken: ${order}`);
      continue;
    }
    if (verb === "end") await pressButton(hand, "EndTurn");
    if (name) await pressButton(hand, name);
    // By touch, a first tap may only show what a second will do.
    for (let taps = 0; taps < 2 && !isGiven(await look(hand)); taps++) {
      if (q) await tapCell(hand, q, r);
      else await pressButton(hand, verb === "end" ? "Confirm" : name);
    }
    assert.ok(isGiven(await look(hand)), `not taken: ${order}`);
  }
  await ready(hand);
}
