/** A lesson that a course platform hosts. The platform keeps the answers, and the browser a copy. */

import { config } from "../config.mjs";
import { ROOT } from "../run/api.mjs";
import { switching } from "../run/language.mjs";
import { keep, kept, withStorage } from "../run/storage.mjs";
import { changed, subscribe } from "../run/store.mjs";
import { Homework } from "./homework.mjs";
import { isReachable, Platform } from "./scorm-api.mjs";
import { isPartial, merged, pack, unpack } from "./scorm-record.mjs";
import { interactions, markOf, withNewSlots } from "./scorm-report.mjs";

/** @import { Steps } from "./scorm-record.mjs" */

/**
 * @typedef {object} Notes What this browser knows of an attempt, besides its answers.
 * @property {string} browser its own name
 * @property {number[]} slots
 * @property {Steps} [agreed] what the platform was last known to hold. None, if it has never saved
 */

const { lesson } = /** @type {any} */ (config);
/** A platform's commit blocks the page, so it waits for a pause in typing. */
const TYPING_MS = 1500;
const RETRY_MS = 20_000;

const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const read = (/** @type {string} */ key) =>
  withStorage(() => JSON.parse(`${localStorage.getItem(`vfnn-scorm ${key}`)}`));
const write = (/** @type {string} */ key, /** @type {unknown} */ value) =>
  withStorage(() => localStorage.setItem(`vfnn-scorm ${key}`, JSON.stringify(value)));
/** Filed under the attempt, which only its student's record on the platform leads to. */
const copyOf = (/** @type {string} */ attempt) => new Homework(`attempt ${attempt}`);
const hasAnswers = (/** @type {Homework} */ { sheet }) => Object.keys(sheet.steps).length > 0;

export class Assignment {
  #platform = new Platform();
  homework = new Homework(lesson.address);
  /** @type {"saving" | "saved" | "refused" | "absent" | "closed" | "damaged"} The last three are final. */
  state = "saving";
  /** @type {number[]} The pages whose answers the platform had no room for. */
  partial = [];
  /** The platform says that this visit does not count. */
  review = false;
  /** Of the lesson's pages, the one on screen. */
  index = 0;
  #attempt = "";
  #earlier = "";
  /** @type {Notes} */
  #notes = { browser: randomName(), slots: [] };
  /** @type {{text: string, steps: Steps} | null} */
  #packed = null;
  #seen = { answers: "", marks: "" };
  #timer = 0;
  #unsent = false;
  #failures = 0;
  #reachedEnd = false;
  /** The platform has a mark from these answers, which must follow them even if none is left. */
  #marked = false;

  async open() {
    const platform = this.#platform;
    // Changing the language loads the page again, within the same session.
    const turned = kept("turned");
    keep("turned", null);
    this.index = Math.max(0, Number(turned ?? platform.get("core.lesson_location")) - 1 || 0);
    this.index = Math.min(this.index, lesson.steps.length - 1);
    if (!platform.found) this.state = "absent";
    else await this.#resume();
    if (this.state === "saving") subscribe(() => this.#notice());
    addEventListener("online", () => this.state === "refused" && this.send());
    document.addEventListener("visibilitychange", () => document.hidden && this.send(true));
    addEventListener("pagehide", () => {
      this.send(true);
      if (switching.now) keep("turned", this.index + 1);
      else if (platform.open) platform.finish();
    });
    // Back may revive the page, but not its session.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    return this;
  }

  async #resume() {
    const platform = this.#platform;
    const [text, student] = [platform.get("suspend_data"), platform.get("core.student_id")];
    const there = text ? await unpack(text) : null;
    const pointer = `student ${ROOT} ${lesson.name} ${student}`;
    const { latest = "", earlier = "" } = (student && read(pointer)) || {};
    // An empty record is a new attempt, unless the platform has yet to save the last one.
    const unsaved = latest && !read(latest)?.agreed;
    this.#attempt = there?.attempt || (unsaved ? latest : randomName());
    const superseded = latest !== this.#attempt && hasAnswers(copyOf(latest));
    this.#earlier = superseded ? latest : earlier;
    if (student) write(pointer, { latest: this.#attempt, earlier: this.#earlier });

    this.homework = copyOf(this.#attempt);
    this.#notes = read(this.#attempt) ?? this.#notes;
    const { sheet } = this.homework;
    const theirs = there?.steps ?? {};
    // Nothing that this browser wrote itself is newer than its copy.
    const fromElsewhere = there?.steps && there.browser !== this.#notes.browser;
    const agreed = fromElsewhere ? this.#notes.agreed : theirs;
    const steps = hasAnswers(this.homework) ? merged(sheet.steps, theirs, agreed ?? {}) : theirs;
    const name = platform.get("core.student_name");
    this.homework.sheet = { name, ...sheet, attempt: this.#attempt, steps };
    if (there?.slots.length) this.#notes.slots = there.slots;
    this.#reachedEnd = /^(completed|passed|failed)$/.test(platform.get("core.lesson_status"));
    this.#marked = Boolean(there?.answered) && platform.get("core.score.raw") !== "";
    this.review = platform.get("core.credit") === "no-credit";

    // To save would overwrite answers that could not be read, and their mark.
    if (!platform.open) this.state = "closed";
    else if (there && !there.steps && !this.#notes.agreed) this.state = "damaged";
    else platform.set({ "core.exit": "suspend" });
  }

  /** This attempt is empty, and the browser has the answers of the student's last one. */
  get canRestore() {
    return Boolean(this.#earlier) && !hasAnswers(this.homework);
  }

  restore() {
    this.homework.sheet = { ...this.homework.sheet, steps: copyOf(this.#earlier).sheet.steps };
  }

  get mark() {
    return markOf(this.homework);
  }

  /** @param {number} index of the page that is now on screen */
  arrive(index) {
    this.index = index;
    this.#reachedEnd ||= index === lesson.steps.length - 1;
    changed();
  }

  async #notice() {
    const { steps } = this.homework.sheet;
    const marks = JSON.stringify([this.mark, this.index]);
    const answers = JSON.stringify(steps);
    if (answers === this.#seen.answers && marks === this.#seen.marks) return;
    const urgent = marks !== this.#seen.marks;
    const seen = { answers, marks };
    this.#seen = seen;
    this.#notes.slots = withNewSlots(this.homework, this.#notes.slots);
    const { browser, slots } = this.#notes;
    this.#unsent = true;
    if (this.state === "saved") this.#become("saving");
    const packed = await pack({ attempt: this.#attempt, browser, slots, steps });
    if (seen !== this.#seen) return;
    [this.#packed, this.#unsent] = [packed, true];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), urgent ? 0 : TYPING_MS);
  }

  /**
   * Does nothing if the platform is up to date.
   * @param {boolean} leaving so it cannot wait
   */
  async send(leaving = false) {
    if (!this.#unsent || !this.#packed || !this.#platform.open) return;
    clearTimeout(this.#timer);
    write(this.#attempt, this.#notes);
    // Moodle sends only what has changed since its last commit, even if that one failed.
    if (this.state === "refused") {
      this.#commit(true);
      if (!leaving) await isReachable(); // or the two commits could pass each other
    }
    const [{ steps }, failures] = [this.#packed, this.#failures];
    this.#unsent = false;
    if (!(this.#commit(false) && (await isReachable()))) return this.#fail();
    if (failures !== this.#failures) return;
    this.#notes.agreed = steps;
    write(this.#attempt, this.#notes);
    this.partial = lesson.steps.flatMap((/** @type {any} */ { id }, /** @type {number} */ i) =>
      isPartial(id, steps[id] ?? {}) ? [i + 1] : [],
    );
    this.#become(this.#unsent ? "saving" : "saved");
  }

  #fail() {
    this.#failures++;
    this.#unsent = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), RETRY_MS);
    this.#become("refused");
  }

  /** @param {boolean} nudged every value differs a little from the true one */
  #commit(nudged) {
    const { points, total, begun, finished } = this.mark;
    this.#marked ||= begun;
    const complete = lesson.tasks.length ? finished : this.#reachedEnd;
    const score = Math.abs((100 * points) / total - (nudged ? 0.01 : 0));
    const taken = this.#platform.set({
      suspend_data: this.#packed?.text + (nudged ? "." : ""),
      "core.lesson_status": complete && !nudged ? "completed" : "incomplete",
      "core.exit": nudged ? "" : "suspend",
      ...(this.#marked && total && { "core.score.raw": Number(score.toFixed(4)) }),
    });
    // A platform need not have these.
    this.#platform.set({
      "core.lesson_location": nudged ? "" : this.index + 1,
      ...(this.#marked && total && { "core.score.min": 0, "core.score.max": 100 }),
      ...(this.#marked && interactions(this.homework, this.#notes.slots, nudged)),
    });
    return this.#platform.commit() && taken;
  }

  /** @param {Assignment["state"]} state */
  #become(state) {
    this.state = state;
    changed();
  }
}
