/** The panels' titles, captions and hints, which follow the kind of model on screen. */

import { carriedInto, hasCoefficients, isLine } from "../model/layered.mjs";
import { offered, page } from "../run/page.mjs";
import { touchScreen } from "../shell/dom.mjs";
import { say, sentences } from "../words.mjs";

export const PANELS = ["input-space", "vector-field", "transformed-space"];

/**
 * A network that does not carry the plane along takes the third panel's room.
 * @param {Run} run
 */
export function hasTwoPanels({ pictured }) {
  const shape = !page.session?.showsLandscape && pictured?.shape;
  return Boolean(shape && "sizes" in shape && shape.task !== "regress" && !carriedInto(shape));
}

/** @param {Shape | Settings} field */
export const changes = ({ knots, change }) => knots > 1 && change !== 0;

/**
 * Each panel's title and caption, in turn.
 * @param {Data} data
 */
export function wordsFor(data) {
  const words = data.generating ? ofGenerator(data) : ofPredictor(data);
  if (!page.session?.showsLandscape) return words;
  const caption = say(isLine(data) ? "captions.exact_landscape" : "captions.plane_landscape");
  return [...words.slice(0, 4), say("panels.titles.landscape"), caption];
}

/** @param {Data} data */
function ofGenerator({ training }) {
  return [
    ...[say("panels.titles.pairs"), say(training ? "captions.pairs" : "captions.pairs_alone")],
    ...[say("panels.titles.vector-field"), say("captions.average")],
    say("panels.titles.samples"),
    say(page.session?.display.density ? "captions.density" : "captions.samples"),
  ];
}

/** @param {Data} data */
function ofPredictor(data) {
  const unit = [page.pointed, page.pinned].some(
    (part) => part?.layer !== undefined && part.input === undefined,
  );
  const caption = inputCaptions(data).at(unit ? -1 : 0) ?? "";
  return [say("panels.titles.input-space"), caption, ...ofModel(data)];
}

/**
 * A predictor's first caption and, if it has units, the one for pointing at them.
 * @param {Data} data
 */
export function inputCaptions({ training, shape }) {
  const usual = say(training ? "captions.input" : "captions.input_alone");
  return "sizes" in shape ? [usual, say("captions.unit")] : [usual];
}

/** @param {Data} data */
function ofModel(data) {
  const [title, caption, ...third] = ofClassifier(data);
  if (!data.numeric) return [title, caption, ...third];
  const bars = "sizes" in data.shape && hasCoefficients(data.shape);
  const second = bars
    ? [
        say("panels.titles.coefficients"),
        say(data.shape.inputs === 1 ? "captions.legendre" : "captions.coefficients"),
      ]
    : [title, caption];
  return [...second, say("panels.titles.transformed-space"), say("captions.straightened")];
}

/** @param {Data} data */
function ofClassifier({ shape, classes, training }) {
  const many = classes.length > 2;
  const lines = many ? say("captions.lines") : say("captions.line");
  const planes = many ? say("captions.planes") : say("captions.plane");
  if ("gaussians" in shape) {
    const lifted = shape.dims === 3;
    const steady = lifted ? say("captions.slice") : say(`captions.field.${shape.elements}`);
    const field = changes(shape) ? say("captions.changing") : steady;
    return [
      say("panels.titles.vector-field"),
      field,
      say("panels.titles.transformed-space"),
      training ? sentences(say("captions.landing"), lifted ? planes : lines) : say("captions.grid"),
    ];
  }
  const network = [say("panels.titles.network"), say("captions.weights")];
  if (carriedInto(shape) === 3)
    return [
      ...network,
      say("panels.titles.transformed-space"),
      sentences(say("captions.lifted"), planes),
    ];
  if (!carriedInto(shape)) {
    return [
      ...network,
      say("panels.titles.output"),
      many ? say("captions.pulled") : say("captions.raised"),
    ];
  }
  const moved = shape.sizes.length > 2 ? say("captions.hidden") : say("captions.unmoved");
  return [...network, say("panels.titles.transformed-space"), sentences(moved, lines)];
}

/**
 * By panel: the hint for the pointer, and the one for the keyboard.
 * @param {Data} data
 * @returns {Record<string, [string, string]>}
 */
export function hintsFor(data) {
  const [hints, pan] = [ofPanels(data), say("hints.pan")];
  if (data.generating) {
    const keys = say("hints.sample_keys", { pan });
    hints["input-space"] = [say("hints.pair"), keys];
    hints["transformed-space"] = page.session?.display.density
      ? ["", pan]
      : [say("hints.sample"), keys];
  }
  if (page.session?.showsLandscape)
    hints["transformed-space"] =
      isLine(data) && offered("controls", "start_w")
        ? [say("hints.start"), say("hints.start_keys", { pan })]
        : ["", pan];
  return hints;
}

/**
 * @param {Data} data
 * @returns {Record<string, [string, string]>}
 */
function ofPanels({ shape, training, numeric }) {
  const field = "gaussians" in shape;
  const pan = say("hints.pan");
  const lifted = field ? shape.dims === 3 : carriedInto(shape) === 3;
  /** @type {[string, string]} */
  const boundary = lifted
    ? [say("hints.turn"), say("hints.turn_keys")]
    : [say("hints.boundary"), say("hints.boundary_keys", { pan })];
  return {
    "input-space": [say("hints.probe"), say("hints.probe_keys", { pan })],
    "vector-field":
      field && training && offered("handles", "gaussians")
        ? [
            touchScreen.matches ? say("hints.tap") : say(`hints.drag.${shape.elements}`),
            say("hints.field_keys", { pan }),
          ]
        : ["", ""],
    "transformed-space":
      !numeric && ((field && training && offered("handles", "line")) || lifted)
        ? boundary
        : ["", pan],
  };
}
