/** Walks through a lesson: each step has its own text, runs, controls and address. */

import { config } from "../config.mjs";
import { writeQuery } from "../run/link.mjs";
import { remember } from "../run/own.mjs";
import { keep, kept } from "../run/storage.mjs";
import { show, watchWork } from "../shell/address.mjs";
import { EMBEDDED, SAME_FRAME } from "../shell/appearance.mjs";
import { find, findAll, make, onAction, setText } from "../shell/dom.mjs";
import { equation } from "../shell/format.mjs";
import { arrange } from "./arrange.mjs";
import { Batches } from "./batches.mjs";
import { plots } from "./curves.mjs";
import { Challenge, openQuestion, prediction } from "./exercises.mjs";
import { Graph } from "./graph.mjs";
import { bindHandIn } from "./hand-in.mjs";
import { Homework } from "./homework.mjs";
import { keepInSight, prose } from "./prose.mjs";

/**
 * See `components/lessons/format.py`.
 * @type {{address: string, title: string, steps: any[], onward: {address: string, title: string}}}
 */
const { address, title, steps, onward } = /** @type {any} */ (config).lesson;

/**
 * @typedef {object} Work Where the reader has left one step. The tab keeps it.
 * @property {any} [opened] the runs, once they have been changed or have solved the challenge
 * @property {{stage: number, update: number}} [place] in the graph
 */

export class Lesson {
  #index = -1;
  #homework = new Homework(address);
  #batches;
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
      remember(session.settings.own);
      link.href = config.root + writeQuery(session, session.epoch, session.display.describe());
    };
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, carryOver);

    this.#batches = new Batches(session, (run) => {
      remember(run.settings.own);
      const query = writeQuery({ runs: [run] }, run.settings.stop, {});
      open(config.root + query, link.target || "_self");
    });
    this.#bindHomework();
    keepInSight(find("#step"));

    const openAddress = () => {
      const [, , number] = location.pathname.slice(config.root.length).split("/");
      this.#open((Number(number) || 1) - 1);
    };
    openAddress();
    addEventListener("popstate", openAddress);
    watchWork(session, () => this.#store());
    find("#graph").addEventListener("click", () => this.#store());
    session.addEventListener("control", () => this.#goOn());
    onAction("reset-step", () => {
      this.#showRuns(this.step.opened);
      if (this.#waits) session.goTo(0);
      this.#batches.show(this.step, this.#unanswered);
    });
  }

  #bindHomework() {
    const homework = this.#homework;
    const turnTo = (index = this.#index) =>
      index === this.#index ? this.#open(index) : this.turn(index - this.#index);
    bindHandIn(homework, turnTo, () => {
      for (const { id } of steps) keep(`${address} ${id}`, null);
    });
    homework.addEventListener("unkept", () =>
      setText(
        find("#unkept"),
        "This browser will not keep your answers. Hand in before you leave.",
      ),
    );
    // Another tab has changed them, and typing here would overwrite what was written there.
    addEventListener("storage", ({ key }) => key === homework.key && this.#showText());
  }

  /** After an answer or a change, unless the prediction is still to be made. */
  #goOn() {
    if (!this.#waits && !this.step.still) this.session.play();
    if (this.step.figure !== "run") this.#batches.show(this.step, this.#unanswered);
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

  get #unanswered() {
    const { id, predict } = this.step;
    return Boolean(predict) && typeof this.#homework.answers(id).predict !== "string";
  }

  /** A run that is to be predicted waits for the prediction. */
  get #waits() {
    return this.#plays && this.#unanswered;
  }

  get #plays() {
    const { graph, still, opened } = this.step;
    return !graph && !still && opened.epoch === null;
  }

  get #key() {
    return `${address} ${this.step.id}`;
  }

  get #runs() {
    return JSON.stringify(this.session.runs.map((run) => run.describe(false)));
  }

  #store() {
    if (!this.#untouched) return;
    const changed = this.#runs !== this.#untouched;
    find('[data-action="reset-step"]').hidden = !changed;
    this.#work.opened = changed || this.#challenge?.solved ? this.session.describe() : undefined;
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

    this.#showText();
    this.#openRuns();
    this.#batches.show(step, this.#unanswered);
    find("#step").scrollTop = 0;
    scrollTo(0, 0);
  }

  #showText() {
    const { step, session } = this;
    /** @type {import("./exercises.mjs").Page} */
    const page = {
      read: () => this.#homework.answers(step.id),
      note: (changes) => this.#homework.note(step.id, changes),
    };
    const onAnswer = () => {
      if (step.still || (this.#plays && session.epoch === 0)) this.#goOn();
    };
    const showRuns = (/** @type {any} */ opened) => this.#showRuns({ ...step.opened, ...opened });
    this.#challenge = step.challenge && new Challenge(step.challenge, page, showRuns);
    const extras = [
      Object.keys(step.curves).length && plots(step.curves),
      step.predict && prediction(step.predict, page, this.#waits, onAnswer),
      this.#challenge?.element,
      step.write && openQuestion(step.write, page),
    ];
    find("#step").replaceChildren(
      make("h2", {}, step.title),
      prose(step.text),
      ...extras.filter(Boolean),
    );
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
    this.#batches.tick();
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
      if (this.session.loading) this.#challenge.show(false);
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
    if (met && !this.#challenge.solved) {
      const described = runs.map((run) => {
        const { settings, segments } = run.describe(false);
        return { settings, segments: segments.filter(({ start }) => start <= epoch) };
      });
      const moment = this.#graph
        ? { epoch: this.#graph.place.update, runs: [] }
        : { epoch, runs: described };
      this.#challenge.record({ when: this.#now(), ...moment });
      this.#store();
    }
    this.#challenge.show(met);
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
