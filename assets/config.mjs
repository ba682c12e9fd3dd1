/** What the server tells the page about itself. It is filled in before the page is laid out. */

/**
 * @typedef {object} Setting One row of the table in `components/api/settings.py`.
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string} symbol
 * @property {"data" | "model" | "live" | "clock"} effect
 * @property {string} place
 * @property {string} argument
 * @property {boolean} whole
 * @property {number} low
 * @property {number} high
 * @property {number[]} stops
 * @property {any[]} sweep
 * @property {boolean} curves
 * @property {number | null} sweep_epochs
 * @property {[string, string][]} choices
 * @property {boolean} many its value may be several, with commas between them
 * @property {Record<string, (string | number)[]>} needs
 * @property {string} blank how a link writes null
 * @property {string} blankLabel
 * @property {string} expected
 */

/** @typedef {Record<string, any>} Settings A value for each row of the table. */

/**
 * @typedef {object} Display How runs are shown; see `components/api/display.py`.
 * @property {string} overlay
 * @property {string} chart
 * @property {number} flow
 * @property {number[]} view
 * @property {number[]} turn
 * @property {boolean} heldout
 * @property {boolean} folds
 * @property {boolean} density
 * @property {boolean} landscape
 * @property {string} side
 * @property {boolean} embed
 * @property {string[]} hide
 * @property {string[]} panels
 */

/**
 * @typedef {Record<"scores" | "charts" | "studies" | "sampling", string[]> &
 *   {choices: Record<string, string[]>, usual: Settings}} Task See `TASKS` in `components/api/settings.py`.
 */

/**
 * @type {{page: string, root: string, settings: Record<string, Setting>, display: Display, words: any,
 *   presets: Record<string, {opened: any, link: string, next?: string, tries?: string[], picture?: string}>,
 *   usual: Settings, oneInput: string[], planeDegree: number, folds: number,
 *   tasks: Record<string, Task>, sweepSeeds: number, patience: number,
 *   usualRates: Record<string, number>, formatVersion: number, residualLimit: number,
 *   pacing: Record<"usual" | "fewest" | "shortRun", number>, maxCalls: number, maxBytes: number}}
 */
export const config = /** @type {any} */ ({});

/**
 * Whether a setting makes any difference to a run.
 * @param {string} name
 * @param {Settings} settings
 */
export function matters(name, settings) {
  const needs = Object.entries(config.settings[name].needs);
  return needs.every(([other, values]) => values.includes(settings[other]));
}

/**
 * A text that is the same for two runs exactly if their points are.
 * @param {Settings} settings
 */
export function dataOf(settings) {
  const rows = Object.values(config.settings).filter(({ effect }) => effect === "data");
  const names = rows.map(({ name }) => name).filter((name) => matters(name, settings));
  const drawsNothing = settings.own && !settings.flip;
  return JSON.stringify(
    drawsNothing ? settings.own : [settings.own, names.map((name) => settings[name])],
  );
}

/**
 * Just the values that can change mid-run.
 * @param {Settings} values
 * @returns {Settings}
 */
export function liveOf(values) {
  const rows = Object.values(config.settings).filter(({ effect }) => effect === "live");
  return Object.fromEntries(rows.map(({ name }) => [name, values[name]]));
}

/**
 * The names of the live settings in which two sets of values differ.
 * @param {Settings} one
 * @param {Settings} other
 */
export function liveChanges(one, other) {
  return Object.keys(liveOf(one)).filter((name) => one[name] !== other[name]);
}

/**
 * Whether a run's task allows one of a setting's choices.
 * @param {string} name
 * @param {string} choice
 * @param {Settings} settings
 */
export function allows(name, choice, { task }) {
  return config.tasks[task].choices[name]?.includes(choice) ?? true;
}

/** @param {Settings} settings */
export const taskOf = ({ task }) => config.tasks[task];

/** @param {Settings} settings */
export const fitsPolynomial = (settings) =>
  settings.task === "regress" && matters("degree", settings);

/**
 * Those that some points can serve, the likeliest first.
 * @param {{target?: unknown, labels: number[]}} own
 */
export const tasksOf = ({ target, labels }) =>
  target ? ["regress"] : labels.length ? ["classify", "generate"] : ["generate"];

/**
 * A rate that suits one optimiser wrecks another, so it follows unless it was chosen by hand.
 * @param {Settings} settings
 * @param {string} name
 * @param {any} value
 * @returns {Settings} the changes
 */
export function changesFor({ optimizer, lr }, name, value) {
  const follows = name === "optimizer" && lr === config.usualRates[optimizer];
  return { [name]: value, ...(follows && { lr: config.usualRates[value] }) };
}

/**
 * The most that a setting can be. In the plane, a polynomial's features grow with the square of its degree.
 * @param {string} name
 * @param {Settings} settings
 */
export function highest(name, { own, dataset }) {
  const plane = own ? own.axes?.length !== 1 : !config.oneInput.includes(dataset);
  return name === "degree" && plane ? config.planeDegree : config.settings[name].high;
}

/**
 * The width of each hidden layer. Those past the end of the list are as wide as its last.
 * @param {Settings} settings
 */
export function widthsOf({ width, layers }) {
  const given = `${width}`.split(",").map(Number);
  return Array.from({ length: layers }, (_, k) => given[k] ?? given[given.length - 1]);
}

/**
 * As the setting `width` holds them: equal ones are one number.
 * @param {number[]} widths
 */
export const asWidth = (widths) => (new Set(widths).size > 1 ? widths.join() : widths[0]);

/** The names of the settings that regularize. */
export function regularizers() {
  return Object.keys(config.settings).filter((name) => config.settings[name].place === "penalty");
}
