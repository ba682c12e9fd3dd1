/** A student's answers to one lesson. The browser keeps them, for all its tabs. */

import { config } from "../config.mjs";
import { withStorage } from "../run/storage.mjs";
import { changed } from "../run/store.mjs";

/** @typedef {"predict" | "challenge" | "write"} Kind */
/** @typedef {{id: string, kind: Kind, number: number, title: string, points: number}} Task `id` is its step's. */

/**
 * @typedef {object} Answers To one step; see `components/api/homework.py`.
 * @property {string | null} [predict]
 * @property {string} [write]
 * @property {import("./solved.mjs").Solved | null} [challenge]
 * @property {boolean} [viewed]
 * @property {Partial<Record<Kind, number>>} [hints]
 */

/**
 * @typedef {{name?: string, sitting?: string, attempt?: string, steps: Record<string, Answers>}} Sheet
 *   `attempt` changes whenever the answers are cleared or replaced.
 */

const PROBE = "vfnn-probe";

// Another tab may have changed the answers.
for (const type of ["pageshow", "storage"]) addEventListener(type, changed);

export class Homework {
  /** @type {Sheet | null} Only while storing fails. */
  #held = null;
  /** @type {{text?: string | null, sheet?: Sheet}} What was last read. */
  #read = {};
  /** @type {boolean | undefined} */
  #writable;

  /** @param {string} address the lesson's */
  constructor(address) {
    this.key = `vfnn-answers ${address}`;
  }

  /** The browser will not store them. */
  get unkept() {
    return this.#held !== null;
  }

  /**
   * Where it may yet drop what it has stored. A frame within another site's page has storage of
   * its own, which Safari clears on quitting. Safari clears any site's after seven days without a visit.
   * @returns {"unkept" | "framed" | "safari" | ""}
   */
  get risk() {
    const probe = () => localStorage.setItem(PROBE, "") ?? localStorage.removeItem(PROBE) ?? true;
    this.#writable ??= withStorage(probe) ?? false;
    if (this.unkept || !this.#writable) return "unkept";
    if (withStorage(() => top?.location.origin) !== location.origin) return "framed";
    return navigator.vendor.startsWith("Apple") ? "safari" : "";
  }

  /** @returns {Sheet} */
  get sheet() {
    const text = withStorage(() => localStorage.getItem(this.key));
    if (text !== this.#read.text)
      this.#read = { text, sheet: withStorage(() => JSON.parse(`${text}`)) };
    const stored = this.#held ?? this.#read.sheet;
    return stored?.steps ? stored : { steps: {} };
  }

  set sheet(sheet) {
    const stored = withStorage(() => localStorage.setItem(this.key, JSON.stringify(sheet)) ?? true);
    this.#held = stored ? null : sheet;
    changed();
  }

  /** @param {string} id */
  answers(id) {
    return this.sheet.steps[id] ?? {};
  }

  /**
   * @param {string} id
   * @param {Answers} changes
   */
  note(id, changes) {
    const { sheet } = this;
    const steps = { ...sheet.steps, [id]: { ...sheet.steps[id], ...changes } };
    this.sheet = { attempt: `first ${Math.random()}`, ...sheet, steps };
  }

  /** @param {Sheet} sheet in place of the answers so far */
  begin(sheet) {
    this.sheet = { ...sheet, attempt: `${Math.random()}` };
  }

  /**
   * Whether these answers follow on from those of an attempt.
   * @param {string} [attempt] none, if nothing had been answered
   */
  continues(attempt) {
    const now = this.sheet.attempt;
    return attempt === now || (!attempt && Boolean(now?.startsWith("first")));
  }

  /**
   * How far it is, and whether it is the student's own finished work.
   * @param {Task} task
   * @returns {["open" | "helped" | "done", boolean]}
   */
  standing({ id, kind }) {
    const { predict, write, challenge } = this.answers(id);
    if (kind === "challenge") {
      if (challenge?.helped) return ["helped", false];
      return challenge ? ["done", true] : ["open", false];
    }
    const given = kind === "write" ? write?.trim() : typeof predict === "string";
    return given ? ["done", true] : ["open", false];
  }

  /**
   * Whether it gets its points, by the rule of `components/lessons/grades.py`.
   * @param {Task} task
   */
  earns(task) {
    if (task.kind !== "predict") return this.standing(task)[1];
    const step = /** @type {any} */ (config).lesson.steps[task.number - 1];
    return this.prediction(step) === step.predict.answer;
  }

  /**
   * The first answer to a step's prediction, in the words that its option has now.
   * @param {{id: string, predict: {earlier: Record<string, string>}}} step
   */
  prediction({ id, predict: { earlier } }) {
    const { predict } = this.answers(id);
    return new Map(Object.entries(earlier)).get(predict ?? "") ?? predict;
  }
}
