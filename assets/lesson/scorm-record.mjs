/** The answers as the platform keeps them, in `cmi.suspend_data`, and their union with the browser's. */

import { config } from "../config.mjs";

/** @import { Answers } from "./homework.mjs" */
/** @typedef {Record<string, Answers>} Steps */

/**
 * @typedef {object} Saved
 * @property {string} attempt
 * @property {string} browser that wrote it
 * @property {Steps} steps
 * @property {number[]} slots for each of `cmi.interactions`, its task's index
 */

const ROOM = 4096;
const FORMAT = "vfnn1";
/** It ends a written answer that did not fit. */
const CUT = " […]";
const { lesson, homework: limits } = /** @type {any} */ (config);

/** @param {string} id */
const stepOf = (id) => lesson.steps.find((/** @type {any} */ step) => step.id === id);

/**
 * Whether the platform had no room for all of this answer.
 * @param {string} id
 * @param {Answers} answers
 */
export const isPartial = (id, { write, challenge }) =>
  isCut(write) || (challenge?.runs.length === 0 && stepOf(id)?.graph === null);

export const isCut = (text = "") => text.endsWith(CUT);

/**
 * @param {Steps} steps
 * @param {(answers: Answers, id: string) => Answers} changes
 * @returns {Steps}
 */
function mapped(steps, changes) {
  const entries = Object.entries(steps).filter(([id]) => stepOf(id));
  return Object.fromEntries(entries.map(([id, each]) => [id, { ...each, ...changes(each, id) }]));
}

/**
 * @param {Steps} steps
 * @param {(settings: Settings, given: Settings) => Settings} change `given` are the step's own
 */
function withSettings(steps, change) {
  return mapped(steps, ({ challenge }, id) => {
    if (!challenge) return {};
    const runs = challenge.runs.map((run, i) => ({
      ...run,
      settings: change(run.settings, stepOf(id).opened.runs[i]?.settings ?? {}),
    }));
    return { challenge: { ...challenge, runs } };
  });
}

/**
 * Packed as base64, since platforms differ in what else they count and keep.
 * @param {Saved} saved
 */
async function write({ attempt, browser, ...rest }) {
  const packed = new Blob([JSON.stringify(rest)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return [FORMAT, attempt, browser, text].join(".");
}

/**
 * `steps` is null if the text is damaged. `answered` counts the pages that the lesson no longer has too.
 * @param {string} text
 * @returns {Promise<Omit<Saved, "steps"> & {steps: Steps | null, answered?: boolean}>}
 */
export async function unpack(text) {
  const [, attempt = "", browser = "", packed] = text.split(".");
  try {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const { steps, slots } = await new Response(plain).json();
    const whole = withSettings(steps, (changes, given) => ({ ...given, ...changes }));
    return { attempt, browser, slots, steps: whole, answered: Object.keys(steps).length > 0 };
  } catch {
    return { attempt, browser, slots: [], steps: null };
  }
}

/**
 * As much as fits. The runs go first, from the largest, and then the ends of the longest texts.
 * What the mark rests on always stays; `components/export/scorm.py` checks that it fits.
 * @param {Saved} saved
 * @returns {Promise<{text: string, steps: Steps}>}
 */
export async function pack(saved) {
  const same = (/** @type {unknown[]} */ ...[one, other]) =>
    JSON.stringify(one) === JSON.stringify(other);
  let steps = withSettings(saved.steps, (settings, given) =>
    Object.fromEntries(Object.entries(settings).filter(([name, is]) => !same(is, given[name]))),
  );
  const fits = async (/** @type {Steps} */ steps) =>
    (await write({ ...saved, steps })).length <= ROOM;

  const size = (/** @type {string} */ id) => JSON.stringify(steps[id].challenge ?? 0).length;
  for (const id of Object.keys(steps).sort((one, other) => size(other) - size(one))) {
    const { challenge } = steps[id];
    if (!challenge || (await fits(steps))) break;
    steps[id] = { ...steps[id], challenge: { ...challenge, runs: [] } };
  }
  const cutTo = (/** @type {number} */ length) =>
    mapped(steps, ({ write = "" }) => {
      const letters = [...write.trim()];
      return letters.length > length + CUT.length
        ? { write: letters.slice(0, length).join("") + CUT }
        : {};
    });
  if (!(await fits(steps))) {
    let length = 0;
    for (let bit = 1 << 13; bit; bit >>= 1) if (await fits(cutTo(length + bit))) length += bit;
    steps = cutTo(length);
  }
  return { text: await write({ ...saved, steps }), steps };
}

/**
 * Loses nothing of either. Where only one can count, that is the platform's, which came first,
 * unless ours solved a challenge without the solution and theirs with it.
 * @param {Steps} ours
 * @param {Steps} theirs
 * @param {Steps} agreed what the platform held when this browser last knew
 */
export function merged(ours, theirs, agreed) {
  return mapped({ ...theirs, ...ours }, (here, id) => {
    const there = theirs[id] ?? {};
    const lacksRun = there.challenge?.runs.length === 0;
    const sameSolution = ["epoch", "helped"].every(
      (key) => Reflect.get(there.challenge ?? {}, key) === Reflect.get(here.challenge ?? {}, key),
    );
    const unaided = here.challenge && !here.challenge.helped && there.challenge?.helped;
    const keepsOurs = unaided || (lacksRun && sameSolution);
    const hints = [here, there].flatMap((each) => Object.entries(each.hints ?? {}));
    return {
      predict: there.predict ?? here.predict,
      challenge: keepsOurs ? here.challenge : (there.challenge ?? here.challenge),
      viewed: here.viewed || there.viewed,
      hints: Object.fromEntries(hints.sort((one, other) => one[1] - other[1])),
      write: mergedText(here.write, there.write, agreed[id]?.write),
    };
  });
}

/** If both have changed since they agreed, it holds both. */
function mergedText(here = "", there = "", agreed = "") {
  if (here === there || there === agreed) return here || undefined;
  if (isCut(there) && here.trim().startsWith(there.slice(0, -CUT.length))) return here;
  if (here === agreed || there.includes(here)) return there;
  return `${there}\n\n${here}`.trim().slice(0, limits.longestAnswer);
}
