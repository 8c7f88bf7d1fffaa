// The page's half of src/host/browser_gamepads.rs. All gamepads count as one.
"use strict";

/** The cross's buttons in the standard layout. */
const CROSS = { up: 12, down: 13, left: 14, right: 15 };

/** A bit for each button that was down at the last look. */
let heldButtons = 0;

/** A page in a frame may be forbidden to ask.
 * @returns {Gamepad[]} */
function gamepads() {
  return attempt(() => [...navigator.getGamepads()].filter(Boolean)) ?? [];
}

/** @returns {number} A bit for each button that has gone down since the last call. */
function takePresses() {
  let held = 0;
  for (const gamepad of gamepads()) {
    for (const [index, button] of gamepad.buttons.slice(0, 16).entries()) {
      if (button.pressed) held |= 1 << index;
    }
  }
  const presses = held & ~heldButtons;
  heldButtons = held;
  if (presses) wakeSound();
  return presses;
}

/** @param {number} index 0 and 1 are the stick's x and y, and 2 and 3 the cross's.
 * @returns {number} */
function axis(index) {
  /** @type {(button: number) => number} */
  const held = (button) => (heldButtons >> button) & 1;
  if (index === 2) return held(CROSS.right) - held(CROSS.left);
  if (index === 3) return held(CROSS.down) - held(CROSS.up);
  let sum = 0;
  for (const gamepad of gamepads()) sum += gamepad.axes[index] ?? 0;
  return sum;
}

Object.assign(habits.imports, { hexisle_pad_presses: takePresses, hexisle_pad_axis: axis });
