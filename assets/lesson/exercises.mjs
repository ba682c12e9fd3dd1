/** Things for the reader to do: predict, and take up a challenge. */

import { make, setText, textButton } from "../shell/dom.mjs";

/** @type {Record<string, (a: number, b: number) => boolean>} */
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** @param {string} html made by `components/lessons/prose.py`, which lets no markup through */
export function prose(html) {
  return make("div", { className: "prose", innerHTML: html });
}

/**
 * @param {{question: string, options: string[], answer: string, because: string}} predict
 * @param {(() => void) | null} startRun if a run is waiting for the answer
 */
export function prediction({ question, options, answer, because }, startRun) {
  const hint = startRun ? "Training starts when you answer." : "";
  const result = make("div", {}, make("small", { className: "label" }, hint));
  const buttons = options.map((option) => {
    const onclick = () => {
      for (const each of buttons) {
        each.ariaPressed = `${each.value === option}`;
        each.classList.toggle("right", each.value === answer);
      }
      const verdict = option === answer ? "Right." : `Not quite. The answer is “${answer}”.`;
      result.replaceChildren(make("strong", {}, verdict), prose(because));
      result.scrollIntoView({ block: "nearest" });
      startRun?.();
    };
    return make("button", { className: "text-button", value: option, onclick }, option);
  });
  return exercise("Predict", question, make("div", { className: "options" }, ...buttons), result);
}

/**
 * @param {string} kind
 * @param {string} text
 * @param {HTMLElement[]} rest
 */
function exercise(kind, text, ...rest) {
  return make("section", { className: "exercise" }, make("h3", {}, kind), prose(text), ...rest);
}

export class Challenge {
  #status = make("strong", { id: "challenge-status" }, "Not solved yet");

  /**
   * @param {{task: string, goal: [string, string, string | number][], solved: any}} challenge
   * @param {(opened: any) => void} showRuns
   */
  constructor({ task, goal, solved }, showRuns) {
    this.goal = goal;
    const help = solved ? [textButton("Show a solution", () => showRuns(solved))] : [];
    const footer = make("div", { className: "options" }, this.#status, ...help);
    this.element = exercise("Challenge", task, footer);
  }

  /**
   * Once solved, it stays solved.
   * @param {(name: string) => number} measure
   */
  check(measure) {
    const met = this.goal.every(([left, comparison, right]) =>
      COMPARISONS[comparison](measure(left), typeof right === "string" ? measure(right) : right),
    );
    if (!met) return;
    setText(this.#status, "✓ Solved");
    this.element.classList.add("solved");
  }
}
