/** What the pointer and the keys do on each panel, which depends on the model. */

import { lifts } from "../model/layered.mjs";
import { find, findAll, setText, touchScreen } from "../shell/dom.mjs";

const PAN = "+ and − zoom, Shift+arrows pan, 0 resets.";
/** @type {Record<string, string>} By the value of `elements`. */
const DRAGS = {
  push: "Drag a centre or a vector's tip",
  source: "Drag a centre, or a knob along its diagonal",
  vortex: "Drag a centre, or wind a tip round it",
  all: "Drag a centre or any of its knobs",
};

/**
 * By panel: the hint for the pointer, and the one for the keyboard.
 * @param {Data} data
 * @returns {Record<string, [string, string]>}
 */
function hintsFor({ shape, training }) {
  const field = "gaussians" in shape;
  const lifted = field ? shape.dims === 3 : lifts(shape);
  /** @type {[string, string]} */
  const boundary = lifted
    ? ["Drag to turn", "+ and − zoom, Shift+arrows turn, 0 resets."]
    : ["Drag the boundary", `While paused, Enter picks the boundary and arrows move it.\n${PAN}`];
  return {
    "input-space": [
      "Point anywhere to follow it",
      `Enter sets a point to follow, and arrows move it.\n${PAN}`,
    ],
    "vector-field":
      field && training
        ? [
            touchScreen.matches ? "Tap a ring or tip, then drag" : DRAGS[shape.elements],
            `While paused, Enter picks a centre or a tip and arrows move it.\n${PAN}`,
          ]
        : ["", ""],
    "transformed-space": (field && training) || lifted ? boundary : ["", PAN],
  };
}

/**
 * Returns the function that brings them up to date; call it on every frame.
 * @param {Session} session
 */
export function bindHints(session) {
  const slots = findAll(".panel").map((panel) => ({
    name: panel.id,
    pointer: find(".hint", panel),
    keys: findAll(".keys", panel),
  }));
  return () => {
    session.runs.forEach(({ data }, index) => {
      if (!data) return;
      const hints = hintsFor(data);
      for (const { name, pointer, keys } of slots) {
        if (index === 0) setText(pointer, hints[name][0]);
        setText(keys[index], hints[name][1]);
      }
    });
  };
}
