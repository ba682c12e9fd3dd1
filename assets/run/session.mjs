/** The one place for the page's state: the runs, the epoch on screen, and what changes them. */

import { config, dataOf, matters, regularizers, taskOf } from "../config.mjs";
import { pack } from "./api.mjs";
import { Aside } from "./aside.mjs";
import { differences } from "./differences.mjs";
import { DisplayState } from "./display.mjs";
import { Run } from "./run.mjs";
import { changed, observed } from "./store.mjs";
import { changesOfTask } from "./tasks.mjs";
import { Undo } from "./undo.mjs";

/** Of keyframes, so a model with thousands of weights gets fewer. */
const BYTES_PER_SECOND = 500_000;
const EXTRA_EPOCHS = 1000;
/** The penalty that Compare first sets against none. */
const CONTRAST = 0.05;
/** With less than this many seconds buffered, playback slows down rather than stutters. */
const CUSHION = 0.25;
/** On the way to a distant epoch the picture changes only this often, since painting delays training. */
const LEAP_SECONDS = 0.5;

/**
 * @typedef {object} Opened Runs, as the server reads them from a link or a file, or as they were left.
 * @property {any[]} runs
 * @property {number | null} epoch null plays from the start
 * @property {Display} display
 * @property {string[]} [problems]
 * @property {{seen: number[], regularizer: string, wantsToPlay: boolean}} [left]
 */

/**
 * Sends "change" when a control, rather than the clock, has changed something, and before that
 * "replace" if the runs are no longer what they were. The controls send "control" through it.
 */
export class Session extends EventTarget {
  /** @type {Run[]} They advance in lock-step. */
  runs = [];
  /** The time on screen, in epochs. Between keyframes it has a fraction. */
  cursor = 0;
  /** Where the cursor is heading while not playing. */
  target = 0;
  /** For how many seconds it has been held back on its way there. */
  #stood = 0;
  /** False once paused by hand. A run that merely reached its end plays again when it can. */
  wantsToPlay = false;

  display = observed(new DisplayState());
  /** @type {Float32Array | null} What a restart goes back to, in place of the seed's weights. */
  startingState = null;
  undo = new Undo(() => this.#capture());
  aside = new Aside();

  get comparing() {
    return this.runs.length > 1;
  }

  get #controlled() {
    if (!this.comparing || this.display.side === "both") return this.runs;
    return [this.runs[this.display.side === "a" ? 0 : 1]];
  }

  /** The run that the controls show. */
  get run() {
    return this.#controlled[0];
  }

  /** What the controls show: the settings in force at the epoch on screen. */
  get settings() {
    return this.run.settingsAt(this.cursor);
  }

  /** The names of the settings in which the runs differ, at the epoch on screen. */
  get differences() {
    return differences(this.runs, this.cursor);
  }

  /** The epoch of the keyframe whose figures are on screen. */
  get epoch() {
    return Math.min(...this.runs.map((run) => run.history.before(this.cursor)?.epoch ?? 0));
  }

  /** For each run, the keyframe whose figures are on screen, once it has arrived. */
  get frames() {
    const { epoch } = this;
    return this.runs.map(({ data, history }) => (data ? history.before(epoch) : undefined));
  }

  get canFold() {
    return this.runs.some((run) => run.settings.model === "vfnn" && !run.samples);
  }

  /** What the chart can show. */
  get charts() {
    const lacking = [!this.canFold && "folded", this.runs.some((run) => run.solved) && "gradients"];
    return ["loss", ...taskOf(this.run.settings).charts].filter((name) => !lacking.includes(name));
  }

  get hasLandscape() {
    return this.runs.every((run) => run.hasPoints && !run.solved);
  }

  get showsLandscape() {
    return this.display.landscape && this.hasLandscape;
  }

  /** No run is trained, so there are no epochs. */
  get solved() {
    return this.runs.every((run) => run.solved);
  }

  get #lastGood() {
    if (this.solved) return 0;
    return Math.min(...this.runs.map((run) => (run.hasPoints ? run.divergedAt : 0)));
  }

  get #end() {
    return Math.min(this.settings.stop, this.#lastGood);
  }

  get playing() {
    return this.wantsToPlay && this.target <= this.cursor && this.cursor < this.#end;
  }

  /** No further epoch can be trained. */
  get stuck() {
    return this.cursor >= Math.min(this.#lastGood, config.settings.stop.high);
  }

  /** What is on screen is not yet what was asked for. */
  get loading() {
    const lacking = this.runs.some(({ data, history }) => !data || history.head < 0);
    return lacking || (!this.playing && this.epoch < this.target);
  }

  /** It shows an earlier epoch of these runs, while they are trained to the one that was asked for. */
  get leaping() {
    return !this.playing && this.cursor < this.target && this.frames.every(Boolean);
  }

  /** The figures on screen are those of the state on screen. */
  get measured() {
    return !this.loading && !this.runs.some((run) => run.history.before(this.cursor)?.stale);
  }

  /** The states that the user has set by hand, packed. */
  get edits() {
    const given = this.startingState && pack(this.startingState);
    const states = this.runs.flatMap(({ segments }) => segments.map(({ state }) => state));
    return states.flatMap((state) => (state ? pack(state) : [])).filter((each) => each !== given);
  }

  /** @returns {import("./aside.mjs").Work} */
  get work() {
    return { edits: this.edits, opened: this.describe() };
  }

  /**
   * What `open` takes, to put all this on screen again. Its keyframes are trained anew.
   * @returns {Opened}
   */
  describe() {
    const { runs, display, wantsToPlay } = this;
    return {
      runs: runs.map((run) => run.describe(false)),
      epoch: this.#restingEpoch,
      display: display.describe(),
      left: {
        seen: runs.map(({ seen }) => seen),
        regularizer: display.regularizer,
        wantsToPlay,
      },
    };
  }

  /**
   * @param {Opened} opened
   * @param {boolean} plays whether runs that name no epoch start by themselves
   */
  open({ runs, epoch, display: { embed, hide, panels, ...look }, left }, plays = false) {
    const first = !this.runs.length;
    this.load(runs.map(Run.from), epoch);
    if (first) this.display.frame = { embed, hide, panels };
    Object.assign(
      this.display,
      look,
      { flowing: false },
      left && { regularizer: left.regularizer },
    );
    this.wantsToPlay = left?.wantsToPlay ?? (plays && epoch === null);
    for (const [index, seen] of left?.seen.entries() ?? []) this.runs[index].seen = seen;
    this.#fitDisplay();
    this.#changed();
  }

  /** What it takes the place of goes to the back, so that each comes up in turn. */
  bringBack() {
    const [[{ opened }, ...others], shown] = [this.aside.works, this.work];
    // It may have been rewound to before its last edit.
    const edits = opened.runs.flatMap(({ segments }) => segments).filter(({ state }) => state);
    this.open({
      ...opened,
      epoch: Math.max(opened.epoch ?? 0, ...edits.map(({ start }) => start)),
    });
    this.aside.keep([...others, shown], this.edits);
  }

  get #restingEpoch() {
    return this.playing ? this.epoch : this.target;
  }

  /**
   * Put other runs on screen.
   * @param {Run[]} runs
   * @param {number | null} epoch to pause at; null starts from the beginning
   * @param {string} [gesture] see `Undo.remember`
   */
  load(runs, epoch = null, gesture = "") {
    if (this.runs.length) this.#undoably(gesture, () => this.#put(runs, epoch));
    else {
      this.#put(runs, epoch);
      this.#fitDisplay();
    }
  }

  /**
   * @param {Run[]} runs
   * @param {number | null} epoch
   */
  #put(runs, epoch) {
    for (const run of this.runs) run.loader.cancel();
    const [before, now] = [this.runs, runs].map(([run]) => run && dataOf(run.settings));
    if (before && before !== now) this.display.resetView();
    runs.forEach((run, i) => {
      run.earlierData = this.runs[i]?.pictured;
    });
    this.runs = runs;
    this.target = epoch ?? 0;
    this.cursor = Math.max(0, Math.min(this.target, ...runs.map((run) => run.history.head)));
    this.wantsToPlay &&= epoch === null;
    const used = regularizers().filter((name) =>
      runs.some((run) => run.settingsAt(Infinity)[name]),
    );
    if (used.length && !used.includes(this.display.regularizer)) this.display.regularizer = used[0];
  }

  #capture() {
    const [{ runs }, { side }, epoch] = [this, this.display, this.#restingEpoch];
    const { works } = this.aside;
    const restores = runs.map((run) => run.snapshot());
    return () => {
      for (const restore of restores) restore();
      this.#put(runs, epoch);
      this.display.side = side;
      this.aside.keep([...this.aside.works, ...works], this.edits);
      this.#replaced();
    };
  }

  /**
   * @param {string} gesture
   * @param {() => void} change
   */
  #undoably(gesture, change) {
    const { work } = this;
    this.undo.remember(gesture);
    change();
    this.aside.keep([work, ...this.aside.works], this.edits);
    this.#replaced();
  }

  /**
   * Advance the clock, and ask the server for what that needs.
   * @param {number} seconds
   */
  tick(seconds) {
    const { cursor, target } = this;
    for (const run of this.runs) run.showsGradients = this.display.chart === "gradients";
    if (this.playing) this.#advance(seconds);
    else this.#approachTarget(seconds);
    if (this.cursor !== cursor || this.target !== target) changed();
    this.display.tick(seconds);
    for (const run of this.runs) {
      run.seen = Math.max(run.seen, run.history.before(this.cursor)?.epoch ?? 0);
      run.loader.refill();
    }
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const { speed, stop } = this.settings;
    const { usual, fewest, shortRun } = config.pacing;
    const wanted = stop <= shortRun ? speed : usual;
    const affordable = this.runs.map((run) => run.framesIn(BYTES_PER_SECOND));
    const every = Math.ceil(speed / Math.min(wanted, ...affordable));
    const widest = every * Math.ceil(speed / fewest / every);
    const pace = { speed, every, widest, end: this.#end };
    const reach = Math.min(
      pace.end,
      ...this.runs.map((run) => run.loader.buffer(this.cursor, pace)),
    );
    const rate = reach === pace.end ? speed : Math.min(speed, (reach - this.cursor) / CUSHION);
    this.cursor = Math.max(this.cursor, Math.min(this.cursor + rate * seconds, reach));
    this.target = Math.floor(this.cursor);
  }

  /** @param {number} seconds */
  #approachTarget(seconds) {
    this.target = Math.min(this.target, this.#lastGood);
    for (const run of this.runs) {
      // After a reload, the chart goes on to where it had been before the run was rewound.
      const seen = Math.min(run.seen, run.divergedAt);
      if (run.loader.seek(this.target) && run.history.head < seen) run.loader.seek(seen);
    }
    const reach = Math.min(this.target, ...this.runs.map((run) => run.history.head));
    this.#stood += seconds;
    if (this.cursor < reach && reach < this.target && this.#stood < LEAP_SECONDS) return;
    this.#stood = 0;
    this.cursor = Math.max(0, reach);
  }

  play() {
    this.wantsToPlay = true;
    this.target = Math.floor(this.cursor);
    this.#extendIfOver();
    this.#changed();
  }

  pause() {
    this.goTo(this.#restingEpoch);
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  /** @param {number} epochs forwards or backwards */
  step(epochs) {
    this.goTo(this.#restingEpoch + epochs);
  }

  /**
   * Pause at an epoch.
   * @param {number} epoch
   */
  goTo(epoch) {
    this.wantsToPlay = false;
    this.target = Math.max(0, Math.min(epoch, config.settings.stop.high, this.#lastGood));
    this.cursor = Math.min(this.cursor, this.target);
    this.#setEverywhere({ stop: Math.max(this.settings.stop, this.target) });
    this.#changed();
  }

  /**
   * @param {Settings} changes to start again with. Both runs always share their data.
   * @param {Run[]} which a run that is not among them keeps its edits and mid-run changes
   */
  restart(changes = {}, which = this.runs) {
    const ofTask = changesOfTask(this.settings, changes);
    const fresh = (/** @type {Run} */ run) =>
      new Run({ ...run.settingsAt(this.cursor), ...ofTask, ...changes }, this.startingState);
    const runs = this.runs.map((run) => (which.includes(run) ? fresh(run) : run.again()));
    this.load(runs, null, Object.keys(changes).join());
  }

  /** B is A without its regularizers or, if it has none, with one. If A was edited, they stay at the epoch on screen. */
  toggleCompare() {
    const [first] = this.runs;
    if (this.comparing) {
      this.#undoably("", () => {
        this.runs[1].loader.cancel();
        this.runs = [first];
      });
      return;
    }
    const on = regularizers().filter((name) => this.settings[name]);
    const second = first.again(
      on.length ? Object.fromEntries(on.map((name) => [name, 0])) : { l2: CONTRAST },
    );
    this.display.side = "b";
    if (first.edits.length) this.load([first, second], this.#restingEpoch);
    else {
      this.load([first.again(), second]);
      this.play();
    }
  }

  /** Edits need a run at rest on a real epoch. */
  get editable() {
    const held = (/** @type {Run} */ run) => run.history.before(this.target)?.epoch === this.target;
    const resting = !this.playing && this.cursor === this.target;
    return resting && this.run.hasPoints && this.runs.every(held);
  }

  /** Call once before each gesture that edits a run, so that it can be undone as a whole. */
  beginEdit() {
    this.undo.remember();
    this.#replaced();
  }

  /**
   * @param {Run} run
   * @param {Float32Array} state
   */
  edit(run, state) {
    const dropsLater = run.edits.some(({ start }) => start > this.target);
    const works = dropsLater ? [this.work] : [];
    run.branch(this.target, { state });
    if (dropsLater) this.aside.keep([...works, ...this.aside.works], this.edits);
    this.goTo(this.target);
  }

  newSeed() {
    this.restart({ seed: (this.settings.seed + 1 + Math.floor(Math.random() * 9998)) % 10_000 });
  }

  /** @param {Settings} changes */
  change(changes) {
    const effects = Object.keys(changes).map((name) => config.settings[name].effect);
    if (Object.keys(changes).every((name) => taskOf(this.settings).sampling.includes(name)))
      this.#undoably(Object.keys(changes).join(), () => this.#resample(changes));
    else if (effects.includes("data"))
      this.restart("dataset" in changes ? { ...changes, own: null } : changes);
    else if (this.showsLandscape && matters("start_w", this.settings) && !effects.includes("clock"))
      this.#redraw(changes);
    else if (
      effects.includes("model") ||
      (effects.includes("live") && this.#controlled.some((run) => run.solved))
    )
      this.restart(changes, this.#controlled);
    else if (effects.includes("live"))
      this.#undoably(Object.keys(changes).join(), () => this.#branch(changes));
    else {
      this.#setEverywhere(changes);
      this.#changed();
    }
  }

  /**
   * On a line's landscape, a change gives the whole path again: at once, if the run was at rest.
   * @param {Settings} changes
   */
  #redraw(changes) {
    const epoch =
      !this.playing && (this.runs.some((run) => run.diverged) ? this.settings.stop : this.target);
    this.restart(changes, this.#controlled);
    if (epoch) this.goTo(epoch);
  }

  /** @param {Settings} changes */
  #resample(changes) {
    if (this.playing) this.cursor = this.target = this.epoch;
    for (const run of this.#controlled) run.resample(this.cursor, changes);
  }

  /** @param {Settings} changes */
  #branch(changes) {
    const epoch = this.playing ? this.epoch : Math.floor(this.cursor);
    this.cursor = this.target = epoch;
    for (const run of this.#controlled) run.branch(epoch, changes);
    this.#extendIfOver();
  }

  /** At the last epoch, train some more: a control should never seem dead. */
  #extendIfOver() {
    if (this.cursor < this.settings.stop) return;
    this.#setEverywhere({ stop: Math.min(this.target + EXTRA_EPOCHS, config.settings.stop.high) });
    this.wantsToPlay = true;
  }

  /** @param {Settings} changes that do not alter what is computed */
  #setEverywhere(changes) {
    for (const run of this.runs) run.settings = { ...run.settings, ...changes };
  }

  #fitDisplay() {
    if (!this.charts.includes(this.display.chart)) this.display.chart = "loss";
  }

  #replaced() {
    this.#fitDisplay();
    this.dispatchEvent(new Event("replace"));
    this.#changed();
  }

  #changed() {
    changed();
    this.dispatchEvent(new Event("change"));
  }
}
