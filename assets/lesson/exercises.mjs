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
 * @param {string | undefined} chosen the reader's answer so far
 * @param {boolean} runWaits
 * @param {(option: string) => void} onAnswer
 */
export function prediction({ question, options, answer, because }, chosen, runWaits, onAnswer) {
  const hint = runWaits ? "Training starts when you answer." : "";
  const result = make("div", {}, make("small", { className: "label" }, hint));
  const judge = (/** @type {string} */ option) => {
    buttons.forEach((button, i) => {
      button.ariaPressed = `${options[i] === option}`;
      button.classList.toggle("right", options[i] === answer);
    });
    const verdict = option === answer ? "Right." : `Not quite. The answer is “${answer}”.`;
    result.replaceChildren(make("strong", {}, verdict), prose(because));
  };
  const buttons = options.map((option) =>
    textButton(option, () => {
      judge(option);
      result.scrollIntoView({ block: "nearest" });
      onAnswer(option);
    }),
  );
  if (chosen !== undefined) judge(chosen);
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

  /** @param {(name: string) => number} measure */
  isMet(measure) {
    return this.goal.every(([left, comparison, right]) =>
      COMPARISONS[comparison](measure(left), typeof right === "string" ? measure(right) : right),
    );
  }

  /**
   * @param {boolean} met by what is on screen
   * @param {string | undefined} when it was first solved, if it ever was
   */
  show(met, when) {
    const otherwise = when
      ? `Solved earlier, ${when}, but not by what is on screen`
      : "Not solved yet";
    setText(this.#status, met ? "✓ Solved" : otherwise);
    this.element.classList.toggle("solved", met);
  }
}
