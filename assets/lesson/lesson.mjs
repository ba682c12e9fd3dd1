/** Walks through a lesson: each step has its own text, runs, controls and address. */

import { config } from "../config.mjs";
import { writeQuery } from "../run/link.mjs";
import { keep, kept } from "../run/storage.mjs";
import { show, watchWork } from "../shell/address.mjs";
import { EMBEDDED, SAME_FRAME } from "../shell/appearance.mjs";
import { find, findAll, make, onAction, setText } from "../shell/dom.mjs";
import { equation } from "../shell/format.mjs";
import { arrange } from "./arrange.mjs";
import { plots } from "./curves.mjs";
import { Challenge, prediction, prose } from "./exercises.mjs";
import { Graph } from "./graph.mjs";

/**
 * See `components/lessons/format.py`.
 * @type {{address: string, title: string, steps: any[], onward: {address: string, title: string}}}
 */
const { address, title, steps, onward } = /** @type {any} */ (config).lesson;

/**
 * @typedef {object} Work What the reader has done on one step. The tab keeps it.
 * @property {any} [opened] the runs, once they have been changed or have solved the challenge
 * @property {string} [answer]
 * @property {string} [solved] when, in words
 * @property {{stage: number, update: number}} [place] in the graph
 */

export class Lesson {
  #index = -1;
  /** @type {Work} */
  #work = {};
  /** The step's runs as it opens, to tell whether they have been changed. */
  #untouched = "";
  /** @type {Challenge | null} */
  #challenge = null;
  /** @type {Graph | null} */
  #graph = null;
  #dots = steps.map((step, index) =>
    make("button", {
      ariaLabel: `Step ${index + 1}: ${step.title}`,
      title: step.title,
      onclick: () => this.turn(index - this.#index),
    }),
  );

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    find("#step-list").append(...this.#dots);
    find(".sliders").append(...findAll(".sheet .control"));
    onAction("previous-step", () => this.turn(-1));
    onAction("next-step", () => this.turn(1));

    /** @type {HTMLAnchorElement} */
    const link = find("#to-playground");
    if (EMBEDDED) link.target = "_blank";
    const carryOver = () => {
      link.href = config.root + writeQuery(session, session.epoch, session.display.describe());
    };
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, carryOver);

    const openAddress = () =>
      this.#open(
        Math.max(0, Number(location.pathname.slice(address.length).match(/\d+/)?.[0] ?? 1) - 1),
      );
    openAddress();
    addEventListener("popstate", openAddress);
    watchWork(session, () => this.#store());
    find("#graph").addEventListener("click", () => this.#store());
    session.addEventListener("control", () => this.#waits || this.step.still || session.play());
    onAction("reset-step", () => {
      this.#showRuns(this.step.opened);
      if (this.#waits) session.goTo(0);
    });
  }

  get step() {
    return steps[this.#index];
  }

  /**
   * Whether a run has this setting as the step gave it.
   * @param {number} index
   * @param {string} name
   */
  means(index, name) {
    const given = this.step.opened.runs[index].settings[name];
    return this.session.runs[index].segments.every(
      ({ start }) => this.session.runs[index].settingsAt(start)[name] === given,
    );
  }

  /** A run that is to be predicted waits for the prediction. */
  get #waits() {
    const { predict, graph, still, opened } = this.step;
    return predict && !graph && !still && opened.epoch === null && this.#work.answer === undefined;
  }

  /** By the step's title too, since a teacher may put another step in its place. */
  get #key() {
    return `${address}/${this.#index + 1} ${this.step.title}`;
  }

  get #runs() {
    return JSON.stringify(this.session.runs.map((run) => run.describe(false)));
  }

  #store() {
    if (!this.#untouched) return;
    const changed = this.#runs !== this.#untouched;
    find('[data-action="reset-step"]').hidden = !changed;
    this.#work.opened = changed || this.#work.solved ? this.session.describe() : undefined;
    keep(this.#key, this.#work);
  }

  /** @param {number} by steps forwards or backwards */
  turn(by) {
    const index = this.#index + by;
    this.#store();
    if (index === steps.length) location.assign(onward.address + SAME_FRAME);
    else if (by && index >= 0) {
      history.pushState(null, "", `${address}/${index + 1}${SAME_FRAME}`);
      this.#open(index);
    }
  }

  /** @param {number} index */
  #open(index) {
    const step = steps[index];
    [this.#index, this.#untouched] = [index, ""];
    this.#work = kept(this.#key) ?? {};
    history.replaceState(null, "", `${address}/${index + 1}${SAME_FRAME}`);
    document.title = `${step.title} · ${title}`;
    for (const [i, dot] of this.#dots.entries()) dot.ariaCurrent = i === index ? "step" : null;
    /** @type {HTMLButtonElement} */ (find('[data-action="previous-step"]')).disabled = index === 0;
    const next = find('[data-action="next-step"]');
    next.ariaLabel = index + 1 < steps.length ? "Next" : `Go on to: ${onward.title}`;
    next.title = next.ariaLabel;
    setText(next, index + 1 < steps.length ? "Next" : "Go on");

    arrange(step);
    if (step.graph) this.#work.place ??= { stage: step.graph.stage, update: 0 };
    this.#graph = this.#work.place ? new Graph(find("#graph"), step.graph, this.#work.place) : null;

    this.#openRuns();
    const onAnswer = (/** @type {string} */ answer) => {
      const waited = this.#waits;
      this.#work.answer = answer;
      if (waited && this.session.epoch === 0) this.session.play();
      this.#store();
    };
    this.#challenge =
      step.challenge && new Challenge(step.challenge, (opened) => this.#showRuns(opened));
    const extras = [
      Object.keys(step.curves).length && plots(step.curves),
      step.predict && prediction(step.predict, this.#work.answer, this.#waits, onAnswer),
      this.#challenge?.element,
    ];
    find("#step").replaceChildren(
      make("h2", {}, step.title),
      prose(step.text),
      ...extras.filter(Boolean),
    );
    find("#step").scrollTop = 0;
    scrollTo(0, 0);
  }

  /** As the step has them, and then as the reader left them. */
  #openRuns() {
    const { session, step } = this;
    show(session, step.opened);
    session.startingState = session.runs[0].segments[0].state ?? null;
    const untouched = this.#runs;
    if (this.#work.opened) show(session, this.#work.opened);
    else if (step.graph || this.#waits) session.goTo(0);
    session.undo.clear();
    session.setAside = null;
    this.#untouched = untouched;
    this.#store();
  }

  /** @param {any} opened */
  #showRuns(opened) {
    show(this.session, opened);
    if (opened.epoch === null && !this.step.still) this.session.play(); // even where nothing plays unasked
  }

  /** Call on every frame. */
  tick() {
    this.#holdStill();
    this.#checkChallenge();
  }

  /** Space would play the run, and a control would send it back to epoch 0. */
  #holdStill() {
    const { session } = this;
    const { still, opened } = this.step;
    const epoch = opened.epoch ?? 0;
    if (still && (session.playing || session.target !== epoch)) session.goTo(epoch);
  }

  #checkChallenge() {
    if (!this.#challenge) return;
    const { runs, epoch } = this.session;
    const frames = runs.map((run) => run.history.before(epoch));
    if (!this.#graph && !this.session.measured) {
      if (this.session.loading) this.#challenge.show(false, this.#work.solved);
      return;
    }
    /** @param {string} name */
    const measure = (name) => {
      const side = name.startsWith("b.") ? 1 : 0;
      const run = runs[side];
      const known = this.#graph?.numbers ?? {
        ...run.data,
        ...run.settingsAt(epoch),
        ...frames[side],
      };
      return /** @type {Record<string, any>} */ (known)[name.replace("b.", "")];
    };
    const met = this.#challenge.isMet(measure);
    if (met && !this.#work.solved) {
      this.#work.solved = this.#now();
      this.#store();
    }
    this.#challenge.show(met, this.#work.solved);
  }

  /** Such as "at epoch 120 with λ = 0.05". */
  #now() {
    if (this.#graph) return `at update ${this.#graph.place.update}`;
    const { epoch, settings, edits } = this.session;
    const how = this.step.controls.map((/** @type {string} */ name) =>
      equation(config.settings[name], settings[name]),
    );
    if (edits.length) how.push("a field set by hand");
    return `at epoch ${epoch}${how.length ? ` with ${how.join(" and ")}` : ""}`;
  }
}
