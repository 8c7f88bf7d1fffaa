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

/** A look from a later frame, in which the camera has come to rest. */
async function steadyLook(hand) {
  let last = await look(hand);
  return until("the view rests", async () => {
    const before = last;
    const now = await look(hand);
    if (!now.cells || now.seconds === before.seconds) return null;
    last = now;
    return before.cells && Math.hypot(now.cells[0][0] - before.cells[0][0], now.cells[0][1] - before.cells[0][1]) < 0.001 && now;
  });
}

/** The game takes one press or release in a frame, so what a tap did shows some frames later. */
async function tap(hand, x, y) {
  await hand.tap(x, y);
  for (let frame = 0; frame < 3; frame++) await steadyLook(hand);
  return steadyLook(hand);
}

/** Waits until a tap no longer counts as a slip: one meant for a button that has just come or gone. */
export async function waitOutSlips(hand) {
  const DEAF_SECONDS = 0.5;
  const { seconds } = await steadyLook(hand);
  await until("the game's clock moves on", async () => (await look(hand)).seconds > seconds + DEAF_SECONDS);
}

const buttonIn = (view, name) => view.buttons.find((it) => it.name === name || it.label?.toLowerCase().startsWith(name));

export async function pressButton(hand, name) {
  const button = await until(`the button ${name}`, async () => [buttonIn(await look(hand), name)].find((it) => it?.is_ready));
  await tap(hand, ...button.at);
}

async function tapCell(hand, q, r) {
  const [zero, alongQ, alongR] = (await steadyLook(hand)).cells;
  return tap(hand, ...[0, 1].map((axis) => zero[axis] + q * (alongQ[axis] - zero[axis]) + r * (alongR[axis] - zero[axis])));
}

/** Reads whatever is said, until the game takes an order or is over. */
export const ready = (hand) =>
  until("the game takes an order", async () => {
    const view = await steadyLook(hand);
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
      assert.equal(String((await look(hand)).selected), `${q},${r}`);
      continue;
    }
    if (verb === "end") await pressButton(hand, "EndTurn");
    if (name) await pressButton(hand, name);
    // By touch, a first tap may only show what a second will do.
    for (let taps = 0; taps < 3 && !isGiven(await steadyLook(hand)); taps++) {
      if (q) await tapCell(hand, q, r);
      else await pressButton(hand, verb === "end" ? "Confirm" : name);
    }
    assert.ok(isGiven(await look(hand)), `not taken: ${order}`);
  }
  await ready(hand);
}
