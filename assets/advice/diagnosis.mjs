/** What is wrong with a run, and the changes that might cure it. `cures.mjs` tries them. */

import { config, matters, taskOf } from "../config.mjs";
import { straightError } from "../model/regression.mjs";
import { straightAccuracy } from "../model/straight.mjs";

/**
 * @typedef {object} Fault
 * @property {string} name its sentence is under `advice.faults` in the catalogue
 * @property {Settings[]} suspects changes that undo a choice, to try alone and then together
 * @property {Settings[]} [others] to try if none of those helps
 * @property {(trial: Run, end: Frame) => boolean} cured
 * @property {boolean} [certain] it is a fault even if nothing cures it
 */

/** A healthy run can lie still for a while, so it is given this many epochs after each change. */
const GRACE_EPOCHS = 300;
/** A run is on its way if so many epochs have lowered its loss by this much. */
const PROGRESS = { epochs: 200, loss: 0.01 };
/** To beat a straight line, a model must put this share of the line's errors right. */
const CLEARLY = 0.25;
/** Data that a line classifies this well needs no more. */
const SEPARABLE = 0.97;
/** So does data that a line fits within this factor of its noise. */
const NEAR_THE_NOISE = 1.2;
/** These say how a model learns, or what it can learn. Their usual values suit the usual sets. */
const CHOICES = [
  "l2",
  "l1",
  "dropout",
  "jitter",
  "flip",
  "gaussians",
  "gamma",
  "h",
  "steps",
  "change",
  "degree",
  "layers",
  "width",
  "activation",
  "features",
  "batch",
  "momentum",
  "schedule",
  "init",
];

/** @type {WeakMap<Data, number[]>} On the training points, and on the held-out ones. */
const lines = new WeakMap();

/**
 * @param {Data} data
 * @param {Frame} frame
 * @param {number} share of a line's errors that it must put right, on either set of points
 */
function beatsLine(data, frame, share = CLEARLY) {
  const { points, labels, training, numeric } = data;
  if (numeric) return beatsLineOfFit(data, numeric, frame, share);
  const [train, test] = lines.get(data) ?? [
    straightAccuracy(points, labels.slice(0, training)),
    straightAccuracy(points.subarray(2 * training), labels.slice(training)),
  ];
  lines.set(data, [train, test]);
  if (train >= SEPARABLE) return frame.train_accuracy > train - (1 - SEPARABLE) * 3;
  const gain = (/** @type {number} */ accuracy, /** @type {number} */ line) =>
    accuracy - line > share * (1 - line);
  return gain(frame.train_accuracy, train) || gain(frame.test_accuracy, test);
}

/**
 * @param {Data} data
 * @param {Numeric} numeric
 * @param {Frame} frame
 * @param {number} share of the line's squared error
 */
function beatsLineOfFit({ points, training }, { targets, target, noise = 0 }, frame, share) {
  const train = target.scale * straightError(points, targets.subarray(0, training));
  const test =
    target.scale * straightError(points.subarray(2 * training), targets.subarray(training));
  const removable = (/** @type {number} */ error) => error ** 2 - noise ** 2;
  if (test < NEAR_THE_NOISE * noise + 1e-6)
    return frame.train_error < NEAR_THE_NOISE * train + 0.05 * target.scale;
  return (
    removable(frame.train_error) < (1 - share) * removable(train) ||
    removable(frame.test_error) < (1 - share) * removable(test)
  );
}

/**
 * Whether it does no better than a straight line, and is not on its way.
 * @param {Run} run
 * @param {number} epoch
 */
function isStuck(run, epoch) {
  const { data, history, settings } = run;
  const { start } = run.segmentAt(epoch);
  if (!data || run.solved || run.samples || epoch < start + GRACE_EPOCHS) return false;
  const frames = history.frames.filter((frame) => frame.epoch >= start && frame.epoch <= epoch);
  const lately = frames.filter((frame) => frame.epoch > epoch - PROGRESS.epochs);
  const lowest = (/** @type {Frame[]} */ some) => Math.min(...some.map((each) => each.train_loss));
  const gain = lowest(frames.slice(0, -lately.length)) - lowest(lately);
  // A rate that is too high makes the scores jump, so most of the latest must agree.
  const latest = lately.filter((frame) => frame.epoch > epoch - 50);
  const good = latest.filter((frame) => beatsLine(data, frame));
  return 2 * good.length < latest.length && (gain < PROGRESS.loss || epoch >= settings.stop);
}

/**
 * @param {Run} run
 * @param {number} epoch
 * @returns {Fault | undefined}
 */
export function faultOf(run, epoch) {
  const settings = run.settingsAt(epoch);
  const diverged = run.divergedAt <= epoch;
  if (!diverged && !isStuck(run, epoch)) return shortcoming(run, epoch);

  const { model, lr, optimizer, gaussians } = settings;
  /** @type {Settings} */
  const usual = {
    ...config.usual,
    ...(run.samples && taskOf(settings).usual),
    lr: config.usualRates[optimizer],
  };
  const names = ["lr", ...CHOICES].filter((name) => matters(name, settings));
  const suspects = names.map((name) => ({ [name]: usual[name] }));
  const slower = { lr: Math.max(Number((lr / 10).toPrecision(2)), config.settings.lr.low) };
  const adam = { optimizer: "adam", lr: config.usualRates.adam };
  const richer =
    model === "vfnn"
      ? [{ knots: 4 }, { ...adam, gaussians: Math.max(gaussians, 64) }]
      : [{ model: "vfnn", lr: usual.lr }];
  return {
    name: diverged ? "diverged" : "straight",
    suspects,
    others: [slower, ...(matters("optimizer", settings) ? [adam] : []), ...richer],
    cured: ({ data }, end) => Boolean(data && (run.samples || beatsLine(data, end, 2 * CLEARLY))),
    certain: diverged,
  };
}

/**
 * What keeps a field's options from working as they should, whether or not the run learns.
 * @param {Run} run
 * @param {number} epoch
 * @returns {Fault | undefined}
 */
function shortcoming({ settings, history, samples }, epoch) {
  const { model, steps, h, knots, integrator, elements, extra, dataset, gaussians } = settings;
  const frame = history.before(epoch);
  if (model !== "vfnn" || samples || !frame) return;
  if (frame.residual > config.residualLimit) {
    const finer = [2, 4].map((factor) => ({
      steps: Math.min(config.settings.steps.high, factor * steps),
      h: h && Math.max(h / factor, config.settings.h.low),
    }));
    const cured = (/** @type {Run} */ _, /** @type {Frame} */ end) =>
      end.residual <= config.residualLimit;
    return {
      name: "unconverged",
      suspects: [],
      others: [...finer, { integrator: "rk4" }],
      cured,
      certain: true,
    };
  }
  if (knots > 1 && steps === 1 && integrator === "euler")
    return { name: "idle_knots", suspects: [], others: [{ steps: knots }], cured: () => true };
  if (elements === "vortex" && extra)
    return {
      name: "idle_dimension",
      suspects: [],
      others: [{ elements: "all" }],
      cured: () => true,
    };
  const over = epoch >= Math.max(GRACE_EPOCHS, settings.stop) && frame.train_accuracy < 0.99;
  if (dataset === "circles" && ["vortex", "source"].includes(elements) && !extra && over) {
    return {
      name: `rings_${elements}`,
      suspects: [],
      others: [{ elements: "all", gaussians: Math.max(gaussians, config.usual.gaussians) }],
      cured: (_, end) => end.train_accuracy > frame.train_accuracy,
    };
  }
}
