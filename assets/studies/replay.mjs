/** Follows the trained field with other steps, and backwards, to show what a model owes to them. */

import { config } from "../config.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { Panel } from "../draw/panel.mjs";
import { Scene } from "../draw/scene.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { WayBack } from "../draw/way-back.mjs";
import { INTEGRATORS } from "../model/integrators.mjs";
import { Camera } from "../run/camera.mjs";
import { describe, find, make, onAction, reducedMotion, setText } from "../shell/dom.mjs";
import { percent, valueText } from "../shell/format.mjs";
import { letter, say } from "../words.mjs";

const MOST_STEPS = 64;
const SECONDS_BACK = 3;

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
  /** @type {{tile: HTMLElement, note: HTMLElement, panels: Panel[], scene: Scene, back?: WayBack}[]} */
  #tiles = [];
  #button = find('[data-action="backwards"]');
  /** @type {number | null} How much of the way back the points have come; null while forwards. */
  #returned = null;

  /** @param {Stage} stage */
  constructor({ session }) {
    onAction("backwards", () => this.#turn(this.#returned === null));
    onAction("replay", () => {
      if (session.playing) session.pause();
      const { data, history } = session.run;
      const frame = history.before(session.epoch);
      if (!data || !frame || !("gaussians" in data.shape)) return;
      this.#tiles = variations(data.shape).map((shape, index) => {
        const views = [make("canvas"), make("canvas")];
        const steps = say("replay.steps", {
          count: shape.steps,
          integrator: valueText(config.settings.integrator, shape.integrator),
        });
        const title = index ? steps : say("replay.as_trained", { steps });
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
      const run = letter(session.runs.indexOf(session.run));
      setText(
        find("#replay-run"),
        say(session.comparing ? "replay.of_run" : "replay.note", { run }),
      );
      this.#turn(false);
      this.#dialog.showModal();
    });
  }

  /** @param {boolean} backwards */
  #turn(backwards) {
    this.#returned = backwards ? 0 : null;
    this.#button.ariaPressed = `${backwards}`;
    find("#way-back").hidden = !backwards;
  }

  /**
   * Call on every frame. One new tile is computed each time, so the page keeps answering.
   * @param {number} seconds
   */
  tick(seconds) {
    if (!this.#dialog.open) return;
    const share = this.#returned;
    for (const each of this.#tiles) {
      const { tile, note, panels, scene } = each;
      const [input, transformed] = panels;
      input.show(scene, scene.box);
      const box = transformedBox(scene, transformed.camera);
      if (share !== null && scene.field) {
        const fresh = !each.back;
        const back = each.back ?? new WayBack(scene, scene.field);
        each.back = back;
        transformed.paint(box, [back, share], (pen) => back.draw(pen, share));
        setText(note, share < 1 ? say("replay.returning") : back.summary);
        describe(transformed.canvas, say("replay.described_back", { summary: back.summary }));
        tile.classList.add("done");
        if (fresh) return;
        continue;
      }
      transformed.show(scene, box);
      const accuracy = scene.part("accuracy", "", () => percent(scene.heldOutAccuracy));
      const residual = scene.part("residual", "", () => scene.field?.residual(scene.path) ?? 0);
      setText(
        note,
        say(residual > config.residualLimit ? "replay.unsolved" : "picture.held_out", { accuracy }),
      );
      describe(input.canvas, say("replay.described_input", { accuracy }));
      describe(transformed.canvas, say("replay.described_transformed"));
      if (tile.classList.contains("done")) continue;
      tile.classList.add("done");
      return;
    }
    if (share !== null)
      this.#returned = reducedMotion.matches ? 1 : Math.min(1, share + seconds / SECONDS_BACK);
  }
}
