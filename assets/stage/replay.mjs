/** Follows the trained field with other steps, to show how much a model owes to its integrator. */

import { config } from "../config.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { INTEGRATORS } from "../model/integrators.mjs";
import { Camera } from "../run/camera.mjs";
import { describe, find, make, onAction, setText } from "../shell/dom.mjs";
import { percent, valueText } from "../shell/format.mjs";

const MOST_STEPS = 64;

/**
 * The shape as trained, then finer ones. The flow's whole length, N·h, stays the same.
 * @param {Shape} shape
 * @returns {Shape[]}
 */
function variations(shape) {
  const finer = [1, 2, 4, 16].filter((factor) => factor * shape.steps <= MOST_STEPS);
  const others = Object.keys(INTEGRATORS).filter((name) => name !== shape.integrator);
  return [
    ...finer.map((factor) => ({ ...shape, steps: factor * shape.steps, h: shape.h / factor })),
    ...others.map((integrator) => ({ ...shape, integrator })),
  ];
}

export class Replay {
  /** @type {HTMLDialogElement} */
  #dialog = find("#replay");
  /** @type {{tile: HTMLElement, note: HTMLElement, panels: Panel[], scene: Scene}[]} */
  #tiles = [];

  /** @param {Stage} stage */
  constructor({ session }) {
    onAction("replay", () => {
      if (session.playing) session.pause();
      const { data, history } = session.run;
      const frame = history.before(session.epoch);
      if (!data || !frame || !("gaussians" in data.shape)) return;
      this.#tiles = variations(data.shape).map((shape, index) => {
        const views = [make("canvas"), make("canvas")];
        const steps = `${shape.steps} ${valueText(config.settings.integrator, shape.integrator)}`;
        const title = `${steps} step${shape.steps > 1 ? "s" : ""}${index ? "" : ", as trained"}`;
        const note = make("small");
        const frames = views.map((canvas) => make("span", { className: "view" }, canvas));
        const tile = make("div", {}, ...frames, make("strong", {}, title), note);
        const panels = [paintInputSpace, paintThumbnail].map(
          (painter, i) => new Panel(views[i], painter, new Camera()),
        );
        const scene = new Scene({ ...data, shape }, frame.state, { effort: 3 });
        return { tile, note, panels, scene };
      });
      find(".strip", this.#dialog).replaceChildren(...this.#tiles.map(({ tile }) => tile));
      const which = session.comparing
        ? `Run ${"AB"[session.runs.indexOf(session.run)]}`
        : "The same";
      setText(find("#replay-run"), session.comparing ? `${which}’s` : which);
      this.#dialog.showModal();
    });
  }

  /** Call on every frame. One new tile is computed each time, so the page keeps answering. */
  tick() {
    if (!this.#dialog.open) return;
    for (const { tile, note, panels, scene } of this.#tiles) {
      const [input, transformed] = panels;
      input.show(scene, scene.box);
      transformed.show(scene, transformedBox(scene, transformed.camera));
      if (tile.classList.contains("done")) continue;
      tile.classList.add("done");
      const accuracy = percent(scene.heldOutAccuracy);
      setText(note, `held-out accuracy ${accuracy}`);
      describe(
        input.canvas,
        `Input space. The boundary gets ${accuracy} of held-out points right.`,
      );
      describe(transformed.canvas, "Transformed space. The points after these steps.");
      return;
    }
  }
}
