/** The panels' titles, captions and hints, which follow the kind of model on screen. */

import { lifts } from "../model/layered.mjs";
import { touchScreen } from "../shell/dom.mjs";

/** @type {Record<string, string>} By the value of `elements`. */
const CURRENTS = {
  push: "Gaussians add up to a current that carries the points.",
  source: "Sources spread the points and sinks gather them.",
  vortex: "Vortices only turn. Their exact flow keeps areas.",
  all: "Each gaussian pushes, spreads and turns at once.",
};

/** @param {Shape | Settings} field */
export const changes = ({ knots, change }) => knots > 1 && change !== 0;

/**
 * Each panel's title and caption, in turn.
 * @param {Data} data
 */
export function wordsFor(data) {
  const shown = data.training ? "The data, and the class" : "The class";
  return ["Input space", `${shown} predicted at every spot.`, ...ofModel(data)];
}

/** @param {Data} data */
function ofModel({ shape, classes, training }) {
  const many = classes.length > 2;
  const lines = many ? "Straight lines divide them." : "One straight line divides them.";
  const planes = many ? "Flat planes divide them." : "One flat plane divides them.";
  if ("gaussians" in shape) {
    const lifted = shape.dims === 3;
    const steady = lifted ? "The slice z = 0, where the data starts." : CURRENTS[shape.elements];
    const field = changes(shape)
      ? "It changes as you drag Flow time, and the points ride on it."
      : steady;
    return [
      "Vector field",
      field,
      "Transformed space",
      training ? `Where the points land. ${lifted ? planes : lines}` : "Where the grid lands.",
    ];
  }
  const network = ["Network", "Each line is a weight. Thicker means larger."];
  if (lifts(shape)) return [...network, "Transformed space", `The plane, lifted. ${planes}`];
  if (shape.sizes.slice(0, -1).some((size) => size !== 2)) {
    return [
      ...network,
      "Output",
      many
        ? "Each point is pulled to its likely classes."
        : "Each point, raised to its probability of class 1.",
    ];
  }
  const moved =
    shape.sizes.length > 2 ? "The plane after the hidden layers." : "Nothing moves the points.";
  return [...network, "Transformed space", `${moved} ${lines}`];
}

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
export function hintsFor({ shape, training }) {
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
