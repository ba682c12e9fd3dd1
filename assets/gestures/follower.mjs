/** Follows one of a generator's training pairs or samples, back to the noise that it came from. */

import { drawFollowed } from "../draw/generation.mjs";
import { positionsAt } from "../model/network.mjs";
import { page } from "../run/page.mjs";
import { announce } from "../shell/dom.mjs";
import { say } from "../words.mjs";
import { ARROWS } from "./camera.mjs";
import { nearest, place } from "./probe.mjs";

const REACH_PIXELS = 18;

/**
 * @param {Row} row
 * @param {boolean} pair
 */
function pathOf({ scene, landscape }, pair) {
  const generating = scene?.data.generating;
  if (!generating) return null;
  return pair
    ? scene.data.training
      ? generating.pairs
      : null
    : landscape || page.session?.display.density
      ? null
      : scene.path;
}

export class Follower {
  /** @type {{pair: boolean, offset: number} | null} In Compare, both runs carry the same noise. */
  chosen = null;

  /** @param {Row[]} rows */
  constructor(rows) {
    for (const row of rows)
      for (const panel of [row.input, row.transformed]) this.#bind(row, panel);
  }

  /**
   * @param {Row} row
   * @param {Panel} panel
   */
  #bind(row, panel) {
    const [{ canvas }, pair] = [panel, panel === row.input];
    const choose = (/** @type {number} */ offset) => {
      this.chosen = offset < 0 ? null : { pair, offset };
    };
    const pointAt = (/** @type {MouseEvent} */ { offsetX, offsetY, buttons }) => {
      const [path, { view }] = [buttons ? null : pathOf(row, pair), panel];
      const under = view.pointAt(offsetX, offsetY);
      const places = path ? [positionsAt(path, row.flow), ...(pair ? path : [])] : [];
      const found = places.map((points) => nearest(points, under, REACH_PIXELS / view.scale));
      choose(found.find((offset) => offset >= 0) ?? -1);
    };
    canvas.addEventListener("pointermove", pointAt);
    canvas.addEventListener("click", pointAt);
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || choose(-1));
    canvas.addEventListener("blur", () => choose(-1));
    canvas.addEventListener("keydown", (event) => {
      const [path, arrow] = [
        pathOf(row, pair),
        this.chosen && !event.shiftKey && ARROWS[event.key],
      ];
      if (event.key === "Escape") choose(-1);
      if (!(path && row.scene && (arrow || event.key === "Enter"))) return;
      event.preventDefault();
      const next = arrow && this.chosen ? this.chosen.offset + 2 * (arrow[0] + arrow[1]) : 0;
      const offset = (next + path[0].length) % path[0].length;
      choose(offset);
      const at = (/** @type {Float64Array} */ points) =>
        row.scene && place(row.scene, [...points.subarray(offset, offset + 2)]);
      announce(say("generation.announced", { start: at(path[0]), end: at(path[path.length - 1]) }));
    });
  }

  /**
   * A sample's path shows on the field too.
   * @param {Pen} pen
   * @param {Row} row
   * @param {Panel} panel
   */
  draw(pen, row, panel) {
    if (!this.chosen || !row.scene || this.chosen.pair !== (panel === row.input)) return;
    const { pair, offset } = this.chosen;
    const path = pathOf(row, pair);
    if (!path || offset >= path[0].length) return;
    const at = (/** @type {Float64Array} */ points) => [points[offset], points[offset + 1]];
    const text = say(pair ? "generation.velocity" : "generation.from", {
      start: place(row.scene, at(path[0])),
    });
    drawFollowed(pen, path.map(at), at(positionsAt(path, row.flow)), text, pair);
  }
}
