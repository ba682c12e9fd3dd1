/** A student's answers to one lesson. The browser keeps them, for all its tabs. */

import { withStorage } from "../run/storage.mjs";

/** @typedef {"predict" | "challenge" | "write"} Kind */
/** @typedef {{id: string, kind: Kind, number: number, title: string}} Task `id` is its step's. */

/**
 * @typedef {object} Answers To one step; see `components/api/homework.py`.
 * @property {string | null} [predict]
 * @property {string} [write]
 * @property {{when: string, helped: boolean, epoch: number, runs: any[]} | null} [challenge]
 * @property {boolean} [viewed]
 * @property {Partial<Record<Kind, number>>} [hints]
 */

/** @typedef {{name?: string, sitting?: string, steps: Record<string, Answers>}} Sheet */

/** Sends "unkept" when the browser will not store them. */
export class Homework extends EventTarget {
  /** @type {Sheet | null} Only while storing fails. */
  #held = null;

  /** @param {string} address the lesson's */
  constructor(address) {
    super();
    this.key = `vfnn-answers ${address}`;
  }

  /** It is read each time, since another tab may have changed it. @returns {Sheet} */
  get sheet() {
    const stored = this.#held ?? withStorage(() => JSON.parse(`${localStorage.getItem(this.key)}`));
    return stored?.steps ? stored : { steps: {} };
  }

  set sheet(sheet) {
    const stored = withStorage(() => localStorage.setItem(this.key, JSON.stringify(sheet)) ?? true);
    this.#held = stored ? null : sheet;
    if (!stored) this.dispatchEvent(new Event("unkept"));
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
    this.sheet = { ...sheet, steps: { ...sheet.steps, [id]: { ...sheet.steps[id], ...changes } } };
  }

  /**
   * In words, and whether it is the student's own finished work.
   * @param {Task} task
   * @returns {[string, boolean]}
   */
  standing({ id, kind }) {
    const { predict, write, challenge } = this.answers(id);
    if (kind === "challenge") {
      if (challenge?.helped) return ["solved with the solution", false];
      return challenge ? ["solved", true] : ["not solved", false];
    }
    const given = kind === "write" ? write?.trim() : typeof predict === "string";
    return given ? ["answered", true] : ["not answered", false];
  }
}
