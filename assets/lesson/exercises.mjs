/** Things for the reader to do: predict, take up a challenge, and answer in their own words. */

import { config } from "../config.mjs";
import { make, setText, textButton } from "../shell/dom.mjs";
import { prose } from "./prose.mjs";

/** @import { Answers, Kind } from "./homework.mjs" */

/**
 * @typedef {object} Page One step's part of the homework.
 * @property {() => Answers} read
 * @property {(changes: Answers) => void} note
 */

/** @typedef {[number, string | number][]} Sum See `components/lessons/conditions.py`. */

/** @type {Record<string, (a: number, b: number) => boolean>} */
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};
const HEADINGS = { predict: "Predict", challenge: "Challenge", write: "In your own words" };

/**
 * @param {Kind} kind
 * @param {string} text
 * @param {string[]} hints
 * @param {Page} page
 * @param {HTMLElement[]} rest
 */
function exercise(kind, text, hints, page, ...rest) {
  const given = make("div", { className: "hints", tabIndex: -1 });
  const more = textButton("", () => {
    const taken = page.read().hints;
    page.note({ hints: { ...taken, [kind]: given.childElementCount + 1 } });
    reveal();
    if (more.hidden) given.focus();
    given.lastElementChild?.scrollIntoView({ block: "nearest" });
  });
  const reveal = () => {
    const count = page.read().hints?.[kind] ?? 0;
    given.append(...hints.slice(given.childElementCount, count).map(prose));
    setText(more, count ? "Another hint" : "Hint");
    more.hidden = count >= hints.length;
  };
  reveal();
  const heading = make("div", { className: "options" }, make("h3", {}, HEADINGS[kind]));
  if (hints.length) heading.append(more);
  return make("section", { className: "exercise" }, heading, prose(text), given, ...rest);
}

/**
 * @param {{question: string, options: string[], answer: string, because: string, hints: string[]}} predict
 * @param {Page} page
 * @param {boolean} runWaits
 * @param {() => void} onFirstAnswer
 */
export function prediction(predict, page, runWaits, onFirstAnswer) {
  const { question, options, answer, because, hints } = predict;
  const hint = runWaits ? "Training starts when you answer." : "";
  const result = make("div", {}, make("small", { className: "label" }, hint));
  const judge = (/** @type {string} */ option) => {
    buttons.forEach((button, i) => {
      button.ariaPressed = `${options[i] === option}`;
      button.classList.toggle("right", options[i] === answer);
    });
    const verdict = option === answer ? "Right." : `Not quite. The answer is “${answer}”.`;
    const first = page.read().predict;
    const counted = first === option ? "" : ` Your first answer, “${first}”, is the one kept.`;
    result.replaceChildren(make("strong", {}, verdict), counted, prose(because));
  };
  let chosen = page.read().predict;
  const buttons = options.map((option) =>
    textButton(option, () => {
      page.note({ predict: page.read().predict ?? option });
      judge(option);
      result.scrollIntoView({ block: "nearest" });
      if (typeof chosen !== "string") onFirstAnswer();
      chosen = option;
    }),
  );
  if (typeof chosen === "string") judge(chosen);
  const row = make("div", { className: "options" }, ...buttons);
  return exercise("predict", question, hints, page, row, result);
}

/**
 * @param {{question: string, hints: string[]}} write
 * @param {Page} page
 */
export function openQuestion({ question, hints }, page) {
  const box = make("textarea", {
    ariaLabel: "Your answer",
    placeholder: "Your answer is kept as you type.",
    rows: 4,
    maxLength: /** @type {any} */ (config).homework.longestAnswer,
    value: page.read().write ?? "",
    oninput: () => page.note({ write: box.value }),
  });
  return exercise("write", question, hints, page, box);
}

export class Challenge {
  #status = make("strong", { id: "challenge-status" }, "Not solved yet");
  #mine;

  /**
   * @param {{task: string, goal: [Sum, string, Sum][], hints: string[], solved: any}} challenge
   * @param {Page} page
   * @param {(opened: any) => void} showRuns
   */
  constructor({ task, goal, hints, solved }, page, showRuns) {
    this.goal = goal;
    this.page = page;
    /** When it was first solved, if it ever was. */
    this.solved = page.read().challenge;
    const help = textButton("Show a solution", () => {
      page.note({ viewed: true });
      showRuns(solved);
    });
    Object.assign(help, {
      hidden: !solved,
      title: "It earns no tick, and is noted if you hand in",
    });
    this.#mine = textButton("Show that run", () =>
      showRuns({ runs: this.solved?.runs, epoch: this.solved?.epoch }),
    );
    const footer = make("div", { className: "options" }, this.#status, this.#mine, help);
    this.element = exercise("challenge", task, hints, page, footer);
    this.show(false);
  }

  /** @param {(name: string) => number | null} measure */
  isMet(measure) {
    const value = (/** @type {string | number} */ term) =>
      typeof term === "string" ? (measure(term) ?? NaN) : term;
    const total = (/** @type {Sum} */ terms) =>
      terms.reduce((sum, [sign, term]) => sum + sign * value(term), 0);
    return this.goal.every(([left, comparison, right]) =>
      COMPARISONS[comparison](total(left), total(right)),
    );
  }

  /** @param {{when: string, epoch: number, runs: any[]}} moment */
  record(moment) {
    const { challenge, viewed = false } = this.page.read();
    this.solved = challenge ?? { ...moment, helped: viewed };
    this.page.note({ challenge: this.solved });
  }

  /** @param {boolean} met by what is on screen */
  show(met) {
    const { when, helped, runs } = this.solved ?? {};
    const earlier = `Solved earlier${helped ? " with the solution" : ""}, ${when}, but not by what is on screen`;
    const now = helped ? "Solved with the solution" : "✓ Solved";
    setText(this.#status, met ? now : when ? earlier : "Not solved yet");
    this.element.classList.toggle("solved", met && !helped);
    this.#mine.hidden = met || !runs?.length;
  }
}
