/** Walks through a lesson: each step has its own text, runs, controls and address. */

import { config } from "../config.mjs";
import { writeQuery } from "../run/link.mjs";
import { show } from "../shell/address.mjs";
import { find, findAll, make, onAction, setText } from "../shell/dom.mjs";
import { plots } from "./curves.mjs";
import { Challenge, prediction, prose } from "./exercises.mjs";
import { Graph } from "./graph.mjs";

/**
 * See `components/lessons/format.py`.
 * @type {{address: string, title: string, steps: any[], onward: {address: string, title: string}}}
 */
const { address, title, steps, onward } = /** @type {any} */ (config).lesson;

export class Lesson {
  #index = 0;
  /** @type {Challenge | null} */
  #challenge = null;
  /** @type {Graph | null} */
  #graph = null;
  #dots = steps.map((step, index) =>
    make("button", {
      ariaLabel: `Step ${index + 1}: ${step.title}`,
      title: step.title,
      onclick: () => this.#open(index),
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
    const carryOver = () => {
      link.href = config.root + writeQuery(session, session.epoch, session.display.describe());
    };
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, carryOver);
    this.#open(
      Math.max(0, Number(location.pathname.slice(address.length).replaceAll("/", "")) - 1),
    );
  }

  /** @param {number} by steps forwards or backwards */
  turn(by) {
    const index = this.#index + by;
    if (index === steps.length) location.assign(onward.address);
    else if (index >= 0) this.#open(index);
  }

  /** @param {number} index */
  #open(index) {
    const { session } = this;
    const step = steps[index];
    this.#index = index;
    history.replaceState(null, "", `${address}/${index + 1}`);
    document.title = `${step.title} · ${title}`;
    for (const [i, dot] of this.#dots.entries()) dot.ariaCurrent = i === index ? "step" : null;
    /** @type {HTMLButtonElement} */ (find('[data-action="previous-step"]')).disabled = index === 0;
    const next = find('[data-action="next-step"]');
    next.ariaLabel = index + 1 < steps.length ? "Next" : `Go on to: ${onward.title}`;
    next.title = next.ariaLabel;
    setText(next, index + 1 < steps.length ? "Next" : "Go on");

    for (const element of findAll(".toolbar :is(.control, .datasets)")) {
      element.hidden = !step.controls.includes(element.dataset.control);
    }
    for (const panel of findAll(".panel")) panel.hidden = !step.panels.includes(panel.id);
    for (const figure of findAll(".readouts > div"))
      figure.hidden = !step.readouts.includes(figure.className);
    for (const part of findAll(".lesson main > :not(#graph, #notices)"))
      part.hidden = Boolean(step.graph);
    const { classList } = find(".lesson");
    classList.toggle("still", step.still);
    classList.toggle("gates", step.opened.runs[0].settings.dataset.endsWith("-gate"));
    find("#to-playground").hidden = Boolean(step.graph);
    find("#graph").hidden = !step.graph;
    this.#graph = step.graph && new Graph(find("#graph"), step.graph);

    // A run that is to be predicted waits for the prediction.
    show(session, step.opened);
    session.startingState = session.runs[0].segments[0].state ?? null;
    const waits = Boolean(step.predict) && !step.graph && !step.still && step.opened.epoch === null;
    if (step.graph || waits) session.goTo(0);
    const start = () => !session.playing && session.epoch === 0 && session.play();
    this.#challenge =
      step.challenge && new Challenge(step.challenge, (opened) => this.#showSolution(opened));
    const extras = [
      Object.keys(step.curves).length && plots(step.curves),
      step.predict && prediction(step.predict, waits ? start : null),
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

  /** @param {any} opened */
  #showSolution(opened) {
    show(this.session, opened);
    if (opened.epoch === null) this.session.play(); // even where nothing plays unasked
  }

  /** Call on every frame. */
  tick() {
    this.#holdStill();
    this.#checkChallenge();
  }

  /** Space would play the run, and a control would send it back to epoch 0. */
  #holdStill() {
    const { session } = this;
    const { still, opened } = steps[this.#index];
    const epoch = opened.epoch ?? 0;
    if (still && (session.playing || session.target !== epoch)) session.goTo(epoch);
  }

  #checkChallenge() {
    if (!this.#challenge) return;
    const { runs, epoch } = this.session;
    const frames = runs.map((run) => run.history.before(epoch));
    if (!this.#graph && frames.some((frame) => !frame || frame.stale)) return;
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
    this.#challenge.check(measure);
  }
}
