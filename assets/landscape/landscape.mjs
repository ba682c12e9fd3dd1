/** The landscape of the runs on screen. Each is trained once more, to have its path update by update. */

import { isLine } from "../model/layered.mjs";
import { offered } from "../run/page.mjs";
import { changed } from "../run/store.mjs";
import { downloadRows, fileName } from "../shell/download.mjs";
import { percent, threeDigits } from "../shell/format.mjs";
import { letter, say } from "../words.mjs";
import { LineSurface } from "./line.mjs";
import { paintHeights, paintMinimum, paintPath } from "./paint.mjs";
import { Plane } from "./plane.mjs";
import { PlaneSurface } from "./surface.mjs";

/**
 * @typedef {object} Picture What one run's third panel shows. Each layer is painted again when its inputs change.
 * @property {Box} box
 * @property {unknown[]} inputs
 * @property {(pen: Pen) => void} paint
 * @property {unknown[]} overInputs
 * @property {(pen: Pen) => void} paintOver
 */

/** A path has at most so many stops, and so many numbers in all. */
const MOST = { stops: 3000, numbers: 400_000 };
const PENALTIES = ["l2", "l1"];
/** A press that moves further than this is a drag. */
const PRESS_PIXELS = 5;

/** One run's path, and the surface under it. */
class Walk {
  /** @type {LineSurface | PlaneSurface | null} */
  surface = null;
  /** @type {{time: number, at: number[]}[] | null} On the surface, once it is whole. */
  path = null;
  /** @type {[number, Float32Array][] | null} */
  stops = null;
  /** @type {{time: number, at: number[]}[]} As much as has arrived, on a surface that is known beforehand. */
  begun = [];

  /**
   * @param {Run} run
   * @param {Data} data
   */
  constructor(run, data) {
    const [{ stop }, { batches }] = [run.settings, data];
    const every = Math.ceil(
      (stop * batches) / Math.min(MOST.stops, MOST.numbers / data.parameters),
    );
    this.data = data;
    this.noisy = batches > 1;
    this.twin = Object.assign(run.again(), { trail: { every, stops: [] } });
    if (isLine(data)) this.surface = new LineSurface(data);
  }

  tick() {
    const { twin } = this;
    if (this.stops) return;
    const whole = twin.loader.seek(Math.min(twin.settings.stop, twin.divergedAt), 1);
    const { frames, head } = twin.history;
    if (!whole && (!this.surface || head === (this.begun.at(-1)?.time ?? -1))) return;
    const ends = [frames[0], frames[frames.length - 1]].map(({ epoch, state }) => [epoch, state]);
    const edits = twin.edits.map(({ start, state }) => [start, state]);
    const all = /** @type {[number, Float32Array][]} */ ([
      ends[0],
      ...(twin.trail?.stops ?? []),
      ...edits,
      ends[1],
    ]);
    all.sort((a, b) => a[0] - b[0]);
    if (whole) this.stops = all;
    else this.begun = this.placed(all);
    changed();
  }

  /** @param {[number, Float32Array][]} stops */
  placed(stops) {
    return stops.map(([time, state]) => ({ time, at: this.surface?.project(state) ?? [] }));
  }

  /** The share of its epochs that has been trained. */
  get progress() {
    return Math.max(0, this.twin.history.head) / this.twin.settings.stop;
  }

  /**
   * The path as far as a time. It ends on the run's own state, if that is a real epoch's.
   * @param {number} time
   * @param {Run} run
   */
  until(time, run) {
    const [{ surface }, path] = [this, this.path ?? this.begun];
    if (!surface) return [];
    if (time >= run.divergedAt) return path.map(({ at }) => at); // with the updates that flew apart
    const [frame, done] = [
      run.history.before(time),
      path.findLastIndex((stop) => stop.time <= time),
    ];
    const behind = path.slice(0, done + 1).map(({ at }) => at);
    const [from, to] = [path[done], path[done + 1]];
    if (frame && (frame.epoch === time || !from)) return [...behind, surface.project(frame.state)];
    if (!from || !to) return behind;
    const share = (time - from.time) / (to.time - from.time);
    return [...behind, from.at.map((value, d) => value + share * (to.at[d] - value))];
  }
}

export class Landscape {
  /** @type {Walk[]} */
  #walks = [];
  /** @type {unknown[]} What they were made from. */
  #basis = [];
  #cancelled = false;

  /** @param {Stage} stage */
  constructor({ session, allRows }) {
    this.session = session;
    for (const [index, row] of allRows.entries()) this.#bindPress(row.transformed, index);
  }

  /** Call on every frame while it is shown. */
  tick() {
    const { runs } = this.session;
    if (runs.some(({ data }) => !data)) return; // the last picture stays, as in the other panels
    const basis = runs.flatMap(({ segments, settings }) => [segments, settings.stop]);
    if (basis.length !== this.#basis.length || basis.some((part, i) => part !== this.#basis[i])) {
      this.rest();
      this.#walks = runs.map((run) => new Walk(run, /** @type {Data} */ (run.data)));
      [this.#basis, this.#cancelled] = [basis, false];
      changed();
    }
    if (this.#cancelled) return;
    for (const walk of this.#walks) walk.tick();
    if (this.#walks.every(({ stops }) => stops) && this.#walks.some(({ path }) => !path))
      this.#survey();
    for (const { surface } of this.#walks) if (surface instanceof PlaneSurface) surface.tick();
  }

  /** Drops the requests that are out. */
  rest() {
    for (const { twin, surface } of this.#walks) {
      twin.loader.cancel();
      if (surface instanceof PlaneSurface) surface.cancel();
    }
  }

  toggle() {
    this.#cancelled = !this.#cancelled;
    this.rest();
    changed();
  }

  /**
   * Those whose parameters have the same meaning as this one's. They share a plane.
   * @param {Walk} walk
   */
  #alike(walk) {
    const layout = (/** @type {Walk} */ { data }) =>
      JSON.stringify([data.shape.layout, isLine(data)]);
    return this.#walks.filter((other) => layout(other) === layout(walk));
  }

  #survey() {
    for (const walk of this.#walks) {
      const alike = this.#alike(walk);
      const states = alike.flatMap(({ stops }) => stops?.map(([, state]) => state) ?? []);
      const [{ surface: first, twin }] = alike;
      if (!walk.surface) {
        const end = twin.history.stateAt(twin.history.head).slice(0, walk.data.parameters);
        const plane = first instanceof PlaneSurface ? first.plane : new Plane(end, states);
        walk.surface = new PlaneSurface(
          plane,
          walk.twin.settings,
          states.map((state) => plane.project(state)),
        );
      }
      walk.path = walk.placed(walk.stops ?? []);
    }
    changed();
  }

  /** @param {number} index of a run */
  #strengths(index) {
    return this.session.runs[index].strengthsAt(this.session.cursor, PENALTIES);
  }

  get status() {
    const [{ runs }, walks] = [this.session, this.#walks];
    const surfaces = walks.flatMap(({ surface }) =>
      surface instanceof PlaneSurface ? surface : [],
    );
    const troubled = [...walks.map(({ twin }) => twin.loader), ...surfaces].find(
      (each) => each.failures || each.refusal,
    );
    const done = Math.min(...walks.map(({ surface }) => surface?.done ?? 0));
    const walking = walks.length !== runs.length || walks.some(({ path }) => !path);
    const trained = walks.length ? Math.min(...walks.map((walk) => walk.progress)) : 0;
    const cancelled = this.#cancelled;
    const facts = walks.slice(0, runs.length).map(({ surface }, index) => {
      if (surface instanceof LineSurface) {
        const { dropout, jitter } = runs[index].segmentAt(this.session.cursor);
        const rate = threeDigits(surface.rateLimit(this.#strengths(index)));
        return dropout || jitter
          ? say("landscape.without_noise")
          : say("landscape.limit", { rate });
      }
      const share = surface?.plane.share;
      return share ? say("landscape.share", { share: percent(share) }) : say("landscape.still");
    });
    const tenths = (/** @type {number} */ share) => ({
      share: percent(Math.floor(10 * share) / 10),
    });
    const stages = [
      cancelled && say("landscape.cancelled"),
      troubled && (troubled.refusal || say("server.offline")),
      walking && say("landscape.training", tenths(trained)),
      done < 1 && say("landscape.filling", tenths(done)),
      new Set(facts).size > 1 && facts.map((fact, index) => `${letter(index)}: ${fact}`).join(" "),
    ];
    return {
      text: stages.find(Boolean) || facts[0],
      working: walking || done < 1,
      cancelled,
    };
  }

  /**
   * @param {number} index of the run
   * @returns {Picture | null}
   */
  picture(index) {
    const [{ runs, cursor }, walk, strengths] = [
      this.session,
      this.#walks[index],
      this.#strengths(index),
    ];
    const surface = walk?.surface;
    if (!surface || this.#walks.length > runs.length) return null;
    const alike = this.#alike(walk).map((each) => this.#walks.indexOf(each));
    const starts = alike
      .flatMap((i) => runs[i].history.frames.slice(0, 1))
      .map(({ state }) => [state[0], state[1]]);
    const names = surface.exact ? ["slope", "bias"] : ["first", "second"];
    return {
      box: surface.frame(starts),
      inputs: [surface, surface.done, ...Object.values(strengths)],
      paint(pen) {
        const heights = surface.over(pen.view.box(4), strengths);
        const spot = surface instanceof LineSurface && surface.minimum(strengths);
        const lowest = spot
          ? surface.height(spot[0], spot[1], strengths)
          : Math.min(...(heights?.values ?? []));
        if (heights) paintHeights(pen, heights, lowest);
        pen.axes(names.map((name) => ({ name: say(`landscape.${name}`), offset: 0, scale: 1 })));
      },
      overInputs: [
        cursor,
        surface,
        ...this.#walks.flatMap(({ path, begun }, i) => [
          path ?? begun,
          runs[i].history.before(cursor),
        ]),
      ],
      paintOver: (pen) => {
        for (const i of [...alike.filter((other) => other !== index), index]) {
          const stops = this.#walks[i].until(cursor, runs[i]);
          if (stops.length)
            paintPath(
              pen,
              stops,
              [pen.theme.ink, pen.theme.accent][i],
              i === index,
              !this.#walks[i].noisy,
            );
        }
        if (!(surface instanceof LineSurface)) return;
        const [w, b] = surface.minimum(strengths);
        paintMinimum(pen, [w, b], surface.height(w, b, strengths));
      },
    };
  }

  /** The objective at each node, and then each stop of the path, for a spreadsheet. */
  save() {
    const rows = this.#walks.flatMap(({ surface, path }, index) => {
      const heights = surface?.over(surface.frame([]), this.#strengths(index));
      const row = (
        /** @type {string} */ kind,
        /** @type {ArrayLike<number>} */ at,
        /** @type {object} */ more,
      ) => ({
        run: letter(index),
        kind,
        across: at[0],
        up: at[1],
        objective: null,
        epoch: null,
        ...more,
      });
      return [
        ...Array.from(heights?.values ?? [], (objective, p) =>
          row("surface", heights?.lattice.points.subarray(2 * p) ?? [], { objective }),
        ),
        ...(path ?? []).map(({ time, at }) => row("path", at, { epoch: time })),
      ];
    });
    downloadRows(fileName(this.session, "-landscape.csv"), rows);
  }

  /**
   * Pressing a spot of the exact landscape starts every run there.
   * @param {Panel} panel
   * @param {number} index
   */
  #bindPress(panel, index) {
    let pressed = [0, 0];
    panel.canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
      pressed = [offsetX, offsetY];
    });
    panel.canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const { session } = this;
      const dragged = Math.hypot(offsetX - pressed[0], offsetY - pressed[1]) > PRESS_PIXELS;
      if (
        dragged ||
        !session.showsLandscape ||
        !this.#walks[index]?.surface?.exact ||
        !offered("controls", "start_w")
      )
        return;
      const [start_w, start_b] = panel.view
        .pointAt(offsetX, offsetY)
        .map((value) => Math.max(-100, Math.min(100, Number(value.toFixed(2)))));
      session.restart({ start_w, start_b });
      session.play();
    });
  }
}
