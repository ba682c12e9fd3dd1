/** Walks through a lesson: each step has its own text, runs, controls and address. */

import { config } from "../config.mjs";
import { pageAddress } from "../run/api.mjs";
import { page } from "../run/page.mjs";
import { keep, kept } from "../run/storage.mjs";
import { changed, subscribe } from "../run/store.mjs";
import { show, showDescribed } from "../shell/address.mjs";
import { SAME_FRAME } from "../shell/appearance.mjs";
import { find } from "../shell/dom.mjs";
import { beforeLeaving, restore, screenOf } from "../shell/returning.mjs";
import { arrange } from "./arrange.mjs";
import { isMet } from "./goal.mjs";
import { Homework } from "./homework.mjs";
import { keepInSight } from "./prose.mjs";

/** @import { Answers, Sheet } from "./homework.mjs" */

/**
 * See `components/lessons/format.py`.
 * @type {{address: string, title: string, steps: any[], onward: {address: string, title: string}}}
 */
export const { address, title, steps, onward } = /** @type {any} */ (config).lesson;

/**
 * @typedef {object} Work Where the reader has left one step. The tab keeps it.
 * @property {string} [given] the runs that the step then opened with
 * @property {string} [attempt] that the answers then belonged to
 * @property {import("../shell/returning.mjs").Screen} [screen]
 * @property {import("../run/aside.mjs").Work[]} [aside]
 * @property {{stage: number, update: number}} [place] in the graph
 */

/**
 * @typedef {object} Bookmark Keeps the reader's place.
 * @property {() => number} current the index of the step to open
 * @property {(index: number, turned: boolean) => void} arrive `turned` by the reader, not by Back
 * @property {() => void} leave after the last step
 */

/** @type {Bookmark} */
const ADDRESS_BAR = {
  current: () => (Number(location.pathname.slice(config.root.length).split("/")[2]) || 1) - 1,
  arrive(index, turned) {
    const url = pageAddress(`${address}/${index + 1}`) + SAME_FRAME;
    history[turned ? "pushState" : "replaceState"](null, "", url);
  },
  leave: () => location.assign(pageAddress(onward.address) + SAME_FRAME),
};

export class Lesson {
  index = -1;
  /** How many times a step has been opened. */
  visits = 0;
  /** What is on screen solves the step's challenge. */
  met = false;
  /** @type {Work} */
  #work = {};
  /** The step's runs as it opens, to tell whether they have been changed. */
  #untouched = "";
  #bookmark;

  /** @param {Session} session */
  constructor(session, homework = new Homework(address), bookmark = ADDRESS_BAR) {
    this.session = session;
    this.homework = homework;
    this.#bookmark = bookmark;
    keepInSight(find("#step"));

    this.#open(bookmark.current());
    addEventListener("popstate", () => this.#open(bookmark.current()));
    beforeLeaving(() => this.#store());
    subscribe(() => {
      page.withheld = this.#unanswered;
    });
    session.addEventListener("control", () => this.#goOn());
  }

  /** To this step. */
  get answers() {
    return this.homework.answers(this.step.id);
  }

  /** @param {Answers} changes */
  note(changes) {
    this.homework.note(this.step.id, changes);
    this.#work.attempt = this.homework.sheet.attempt;
  }

  /** @param {string} option only the first counts */
  predict(option) {
    if (!this.#unanswered) return;
    this.note({ predict: option });
    if (this.step.still || (this.#plays && this.session.epoch === 0)) this.#goOn();
  }

  /** @param {Sheet} sheet */
  replaceAnswers(sheet) {
    this.homework.begin(sheet);
    this.#open(this.index);
  }

  reset() {
    this.showRuns({});
    if (this.waits) this.session.goTo(0);
  }

  /** After an answer or a change, unless the prediction is still to be made. */
  #goOn() {
    if (!this.waits && !this.step.still) this.session.play();
  }

  get step() {
    return steps[this.index];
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
    return Boolean(this.step.predict) && typeof this.answers.predict !== "string";
  }

  /** A run that is to be predicted waits for the prediction. */
  get waits() {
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

  /** The runs are no longer the step's own. */
  get altered() {
    return this.#runs !== this.#untouched;
  }

  #store() {
    const { session } = this;
    keep(this.#key, { ...this.#work, screen: screenOf(session), aside: session.aside.works });
  }

  /** @param {number} by steps forwards or backwards */
  turn(by) {
    const index = this.index + by;
    if (index === steps.length) this.#bookmark.leave();
    else if (by && index >= 0) this.#open(index, true);
  }

  /** @param {number} index */
  #open(index, turned = false) {
    const step = steps[index];
    if (this.step) this.#store();
    this.index = index;
    // Work holds neither for a step that has been rewritten, nor for another student.
    const [work, given] = [kept(this.#key), JSON.stringify(step.opened)];
    const { attempt } = this.homework.sheet;
    this.#work = work?.given === given && this.homework.continues(work.attempt) ? work : {};
    Object.assign(this.#work, { given, attempt });
    this.#bookmark.arrive(index, turned);
    document.title = `${step.title} · ${title}`;
    [this.met, this.visits] = [false, this.visits + 1];

    arrange(step);
    if (step.graph) this.#work.place ??= { stage: step.graph.stage, update: 0 };

    this.#openRuns();
    page.withheld = this.#unanswered;
    find("#step").scrollTop = 0;
    scrollTo(0, 0);
  }

  /** As the step has them, and then as the reader left them. */
  #openRuns() {
    const { session, step } = this;
    const { screen, aside = [] } = this.#work;
    if (this.#plays && !this.waits) showDescribed(session, step.opened);
    else show(session, { ...step.opened, epoch: step.opened.epoch ?? 0 });
    session.startingState = session.runs[0].segments[0].state ?? null;
    this.#untouched = this.#runs;
    if (screen)
      restore(session, {
        ...screen,
        view: { ...screen.view, ...(page.dialog && { dialog: page.dialog }) },
      });
    session.undo.clear();
    session.aside.keep(aside, session.edits);
  }

  /** @param {any} changes to the runs that the step opens with */
  showRuns(changes) {
    const opened = { ...this.step.opened, ...changes };
    show(this.session, opened);
    if (opened.epoch === null && !this.step.still) this.session.play(); // even where nothing plays unasked
  }

  /** Call on every frame. */
  tick() {
    // Another tab has cleared the answers, or opened others. What is on screen is not theirs.
    if (!this.homework.continues(this.#work.attempt)) this.#open(this.index);
    this.#holdStill();
    const met = Boolean(this.step.challenge) && this.#checkChallenge();
    if (met !== this.met) changed();
    this.met = met;
  }

  /** Space would play the run, and a control would send it back to epoch 0. */
  #holdStill() {
    const { session } = this;
    const { still, opened } = this.step;
    const epoch = opened.epoch ?? 0;
    if (still && (session.playing || session.target !== epoch)) session.goTo(epoch);
  }

  /** How far the reader has come in the graph, on a page that has one. */
  get place() {
    return this.#work.place;
  }

  #checkChallenge() {
    const { runs, epoch } = this.session;
    const frames = runs.map((run) => run.history.before(epoch));
    if (!this.place && !this.session.measured) return this.met && !this.session.loading;
    /** @param {string} name */
    const measure = (name) => {
      const side = name.startsWith("b.") ? 1 : 0;
      const run = runs[side];
      const known = this.step.graph?.history[this.place?.update ?? 0] ?? {
        ...run.data,
        ...run.settingsAt(epoch),
        ...frames[side],
      };
      return /** @type {Record<string, any>} */ (known)[name.replace("b.", "")];
    };
    const met = isMet(this.step.challenge.goal, measure);
    if (met && !this.answers.challenge) {
      const described = runs.map((run) => {
        const { settings, segments } = run.describe(false);
        return {
          settings,
          segments: segments.filter((/** @type {any} */ one) => one.start <= epoch),
        };
      });
      const moment = this.place
        ? { epoch: this.place.update, runs: [] }
        : { epoch, runs: described };
      const helped = this.answers.viewed ?? false;
      this.note({ challenge: { ...moment, helped } });
    }
    return met;
  }
}
