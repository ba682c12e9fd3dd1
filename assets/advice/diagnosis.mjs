/** Whether a run has failed to learn, why, and the settings that would cure it. */

import { config, matters } from "../config.mjs";

/** @typedef {{name: string, why: string, cure: Settings}} Cause `name` is the setting to blame. */

/** Healthy runs can lie still for a while, so a run is given this many epochs. */
const PATIENCE = 300;
/** So many times the usual learning rate is likely to be too much. */
const WILD = 4;

/**
 * Whether it does no better than guessing, and is not on its way.
 * @param {Run} run
 * @param {number} epoch
 */
export function isDead(run, epoch) {
  const { data, history, settings } = run;
  const wild = peakRate(run, epoch) >= WILD * usualRate(run);
  const [now, before] = [history.before(epoch), history.before(epoch - 200)];
  if (!data || !now || epoch < (wild ? PATIENCE / 3 : PATIENCE)) return false;
  const labels = data.labels.slice(0, data.training);
  const shares = [...new Set(labels)].map(
    (a) => labels.filter((b) => a === b).length / labels.length,
  );
  const guess = -shares.reduce((sum, share) => sum + share * Math.log(share), 0);
  const guessing = (/** @type {Frame} */ frame) =>
    settings.model === "perceptron" // its loss is of another kind
      ? frame.train_accuracy < Math.max(...shares) + 0.15
      : frame.train_loss > 0.95 * guess;
  const lately = history.frames.filter(
    (frame) => frame.epoch > now.epoch - 50 && frame.epoch <= epoch,
  );
  const flat = before && before.train_loss - now.train_loss < 0.002;
  return lately.every(guessing) && Boolean(wild || flat || epoch >= settings.stop);
}

/**
 * @param {Run} run
 * @param {number} epoch
 */
function peakRate({ segments }, epoch) {
  return Math.max(...segments.filter(({ start }) => start <= epoch).map(({ lr }) => lr));
}

/**
 * The settings that can keep a run from learning, the likeliest first.
 * @param {Run} run
 * @param {number} epoch
 * @returns {Cause[]}
 */
export function causes(run, epoch) {
  const settings = run.settingsAt(epoch);
  const {
    model,
    lr,
    l2,
    l1,
    dropout,
    jitter,
    gaussians,
    gamma,
    h,
    steps,
    degree,
    width,
    activation,
  } = settings;
  const [peak, usual] = [peakRate(run, epoch), usualRate(run)];
  const straight = "one straight line cannot part these classes";
  const thrown = `a learning rate of ${peak} threw the parameters too far`;
  // biome-ignore format: a table
  /** @type {[string, unknown, string, number | string | null][]} */
  const suspects = [
    ["model", model === "perceptron" || model === "logistic", straight, "vfnn"],
    ["lr", peak >= WILD * usual, lr < peak ? `${thrown}, and a lower one does not bring them back` : thrown, usual],
    ["l2", l2 >= 0.005, `the penalty λ = ${l2} shrinks the model faster than it can grow`, 0],
    ["l1", l1 >= 0.002, `the penalty λ₁ = ${l1} sets its vectors or weights to 0`, 0],
    ["dropout", dropout >= 0.7, `with p = ${dropout} too little of it is left in each update`, 0],
    ["jitter", jitter >= 0.7, `with σ = ${jitter} the classes are shaken into each other`, 0],
    ["flip", settings.flip >= 0.35, "so many labels are wrong that little is left to learn", 0],
    ["gaussians", gaussians <= 4, `so few gaussians, ${gaussians}, cannot part these classes from where they start`, 16],
    ["gamma", gamma >= 5, `with γ = ${gamma} the gaussians reach too few points`, 1],
    ["gamma", gamma <= 0.2, `with γ = ${gamma} the gaussians push all points alike`, 1],
    ["h", h && h * steps <= 0.25, `steps of h = ${h} hardly move the points`, null],
    ["degree", degree === 1, `degree 1 is linear, and ${straight}`, 3],
    ["activation", activation === "linear", `linear layers do not bend, and ${straight}`, "tanh"],
    ["width", width <= 2, "its layers are too narrow to part these classes", 6],
    ["lr", peak <= usual / 10, `a learning rate of ${lr} is too slow to get anywhere`, usual],
  ];
  return suspects
    .filter(([name, applies]) => applies && matters(name, settings))
    .map(([name, , why, value]) => ({ name, why, cure: { [name]: value } }));
}

/**
 * For a run that flew apart: the usual rate, or a tenth of its own if that was not far above it.
 * @param {Run} run
 * @param {number} epoch
 */
export function lowerRate(run, epoch) {
  const [peak, usual] = [peakRate(run, epoch), usualRate(run)];
  const tenth = Math.max(Number((peak / 10).toPrecision(2)), config.settings.lr.low);
  return peak >= WILD * usual ? usual : tenth;
}

/** @param {Run} run */
function usualRate({ settings }) {
  return config.usualRates[settings.optimizer];
}

/** @type {Record<string, string>} By the value of `elements`. */
const RINGS = {
  vortex: "Vortices turn but cannot squeeze, so that channel stays wide.",
  source:
    "Sources and sinks squeeze but cannot turn, so a sink swallows part of the outer ring too.",
};

/**
 * What keeps a field's options from working as they should, whether or not the run learns.
 * @param {Run} run
 * @param {number} epoch
 * @returns {Cause | undefined}
 */
export function shortcoming({ settings, history }, epoch) {
  const { model, steps, h, knots, integrator, elements, extra, dataset, gaussians } = settings;
  const frame = history.before(epoch);
  if (model !== "vfnn" || !frame) return;
  const more = Math.min(config.settings.steps.high, 2 * steps);
  const shorter = h ? { steps: more, h: Math.max(h / 2, config.settings.h.low) } : { steps: more };
  if (frame.residual > config.residualLimit) {
    const why = "Crank–Nicolson’s sweeps do not converge: the steps are too long for this field.";
    const name = ""; // no lesson or preset excuses it: the pictures are not the method's
    if (more > steps) return { name, why: `${why} Take more steps.`, cure: shorter };
    return { name, why, cure: h ? { h: shorter.h } : { integrator: "rk4" } };
  }
  if (knots > 1 && steps === 1 && integrator === "euler") {
    const why =
      "One Euler step reads the field only at flow time 0, so the other knots do nothing.";
    return { name: "steps", why, cure: { steps: knots } };
  }
  if (elements === "vortex" && extra) {
    const why = "Vortices turn within the plane, so nothing rises into the extra dimension.";
    return { name: "elements", why, cure: { elements: "all" } };
  }
  const stuck = epoch >= Math.max(PATIENCE, settings.stop) && frame.train_accuracy < 0.99;
  if (dataset === "circles" && elements in RINGS && !extra && stuck) {
    const why = `The inner ring can get out only through a channel that cuts the outer one. ${RINGS[elements]}`;
    return {
      name: "elements",
      why,
      cure: { elements: "all", ...(gaussians < 16 && { gaussians: 16 }) },
    };
  }
}
