/** Puts the session on the three panels. */

import { matters } from "../config.mjs";
import { drawValuesAt } from "../draw/diagram.mjs";
import { transformedBox } from "../draw/transformed-space.mjs";
import { bindGestures } from "../gestures/camera.mjs";
import { Editor } from "../gestures/editor.mjs";
import { Follower } from "../gestures/follower.mjs";
import { bindPointing } from "../gestures/pointing.mjs";
import { Probe } from "../gestures/probe.mjs";
import { hasCoefficients } from "../model/layered.mjs";
import { offered, page } from "../run/page.mjs";
import { changed } from "../run/store.mjs";
import { findAll, reducedMotion } from "../shell/dom.mjs";
import { fetchOnce } from "../shell/later.mjs";
import { Row } from "./row.mjs";
import { Slowdown } from "./slowdown.mjs";

/** The pictures are refined once nothing has moved for this long. */
const REST_SECONDS = 0.2;
const EASE_SECONDS = 0.15;
const BEATS_PER_SECOND = 5;

/** In place of a landscape that has yet to come. */
const BLANK = {
  box: { left: -1, right: 1, bottom: -1, top: 1 },
  inputs: [],
  paint() {},
  overInputs: [],
  paintOver() {},
};

export class Stage {
  /** @type {Box | null} What the transformed panels frame, easing after the points. */
  #box = null;
  #stillFor = 0;
  #motion = "";
  slowdown = new Slowdown();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.allRows = [0, 1].map((index) => {
      const canvas = (/** @type {string} */ id) =>
        /** @type {HTMLCanvasElement} */ (findAll(`#${id} canvas[role="img"]`)[index]);
      return new Row(canvas, ...session.display.cameras);
    });
    this.probe = new Probe(this.allRows);
    this.follower = new Follower(this.allRows);
    // An editor listens before the gestures do, so that a drag on a handle does not pan.
    this.editors = this.allRows.map((row, index) => new Editor(session, row, index));
    this.allRows.forEach(bindPointing);
    for (const panel of this.allRows.flatMap((row) => row.panels)) bindGestures(panel);
  }

  /** One for each run. */
  get rows() {
    return this.allRows.slice(0, this.session.runs.length);
  }

  get scenes() {
    return this.rows.flatMap(({ scene }) => scene ?? []);
  }

  /**
   * @param {boolean} resting
   * @param {number} index of the run
   * @returns {Look}
   */
  look(resting, index) {
    const { display, playing, runs, cursor } = this.session;
    const { flow, overlay, heldout, folds, density, chart } = display;
    const settings = runs[index].settingsAt(cursor);
    const [l1, dropout, jitter] = ["l1", "dropout", "jitter"].map((name) =>
      matters(name, settings) ? settings[name] : 0,
    );
    const random = playing && !resting && !reducedMotion.matches && dropout + jitter > 0;
    const beat = random ? Math.ceil((BEATS_PER_SECOND * performance.now()) / 1000) : 0;
    const frame = runs[index].history.before(cursor);
    const active = l1 ? frame?.active : null;
    const order =
      runs[index].marksBatches && frame?.epoch === Math.floor(cursor) ? frame.order : null;
    const batch = order ? Math.floor((cursor % 1) * (runs[index].data?.batches ?? 0)) : 0;
    const part = [page.pointed, page.pinned].find((each) => each?.run === index) ?? null;
    const spare = offered("controls", "features");
    return {
      resting,
      training: playing,
      flowTime: flow,
      overlay,
      heldout,
      folds,
      beat,
      dropout,
      jitter,
      active,
      part,
      spare,
      density,
      gradients: chart === "gradients" ? frame?.gradients : null,
      order,
      batch,
      batchSize: settings.batch,
    };
  }

  /**
   * @param {number} seconds since the last frame
   * @param {boolean} crowded see `Row.follow`
   */
  draw(seconds, crowded) {
    this.slowdown.tick(seconds);
    const moved =
      this.rows.filter((row, index) =>
        row.follow(this.session, index, this.slowdown.factor, crowded),
      ).length > 0;
    if (moved) changed(); // the descriptions read the scenes
    const scenes = this.rows.flatMap(({ shown, transformed }) => shown.get(transformed) ?? []);
    if (!scenes.length) return;

    const { display, playing, leaping } = this.session;
    const motion = `${display.view} ${display.turn} ${display.flow}`;
    const moving = moved || playing || leaping || motion !== this.#motion;
    this.#stillFor = moving ? 0 : this.#stillFor + seconds;
    this.#motion = motion;
    const box = this.#easeTowards(
      scenes.map((scene) => transformedBox(scene, display.cameras[1], display.flow)),
      seconds,
    );
    const calm = reducedMotion.matches || document.querySelector("dialog[open]");
    const drift = leaping || (calm && !playing) ? 0 : seconds;

    this.#tendLandscape();
    this.rows.forEach((row, index) => {
      const { scene } = row;
      if (!scene) return;
      row.landscape = this.session.showsLandscape
        ? (page.landscape?.picture(index) ?? BLANK)
        : null;
      const look = this.look(this.#stillFor > REST_SECONDS, index);
      row.paint(look, box);
      const [probe, editor] = [this.probe, this.editors[index]];
      for (const panel of row.panels) {
        const handles = editor.showsOn(panel);
        const inputs = [
          ...(probe.point || handles || this.follower.chosen ? [scene, look.flowTime] : [0, 0]),
          probe.point,
          this.follower.chosen,
          handles,
        ];
        row.decorate(panel, look, drift, inputs, (pen) => {
          if (handles) editor.draw(pen, panel);
          this.drawProbe(pen, row, panel);
        });
      }
    });
  }

  /** Its code is fetched when it is first shown. */
  #tendLandscape() {
    if (!this.session.showsLandscape) return page.landscape?.rest();
    page.landscape?.tick();
    fetchOnce("landscape", async () => {
      const { Landscape } = await import("../landscape/landscape.mjs");
      page.landscape = new Landscape(this);
    });
  }

  /**
   * @param {Pen} pen
   * @param {Row} row
   * @param {Panel} panel
   */
  drawProbe(pen, row, panel) {
    const [{ scene, input, field }, { point }] = [row, this.probe];
    if (scene?.data.generating) return this.follower.draw(pen, row, panel);
    if (!scene || !point) return;
    if (panel === field && scene.layered) {
      if (!hasCoefficients(scene.layered.shape))
        drawValuesAt(pen, scene.layered, point, offered("controls", "features"));
    } else
      this.probe.draw(pen, scene, panel === input ? "start" : panel === field ? "path" : "end");
  }

  /**
   * @param {Box[]} boxes
   * @param {number} seconds
   */
  #easeTowards(boxes, seconds) {
    const atOnce = reducedMotion.matches || this.session.leaping;
    const share = atOnce ? 1 : 1 - Math.exp(-seconds / EASE_SECONDS);
    const edge = (/** @type {keyof Box} */ side, /** @type {typeof Math.min} */ outermost) => {
      const goal = outermost(...boxes.map((box) => box[side]));
      const now = this.#box?.[side] ?? goal;
      return Math.abs(goal - now) < 0.008 ? goal : now + share * (goal - now);
    };
    this.#box = {
      left: edge("left", Math.min),
      right: edge("right", Math.max),
      bottom: edge("bottom", Math.min),
      top: edge("top", Math.max),
    };
    return this.#box;
  }
}
