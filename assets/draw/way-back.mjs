/** Points carried backwards from where they landed, beside the homes that they should reach. */

import { flowBack } from "../model/backwards.mjs";
import { flatten, positionsAt } from "../model/network.mjs";
import { say } from "../words.mjs";

/** A point that ends further from home than this has missed it. */
const NEAR = 0.01;
/** Gaussians that one pass may evaluate. Newton's method makes a few. */
const BUDGET = 1_000_000;

export class WayBack {
  /**
   * The training points, or as many of them as there is time for.
   * @param {Scene} scene
   * @param {Network} network
   */
  constructor({ data }, network) {
    const count = Math.round(Math.min(data.training, 400, Math.max(30, BUDGET / network.cost)));
    const rows = Array.from({ length: count }, (_, i) => Math.floor((i * data.training) / count));
    const points = Float64Array.from(rows.flatMap((i) => [...data.points.slice(2 * i, 2 * i + 2)]));
    this.data = { points, labels: rows.map((i) => data.labels[i]), training: count };
    this.sampled = count < data.training;
    const [forth, { dims }] = [network.flow(points), network];
    const back = flowBack(network, forth[forth.length - 1]);
    const misses = back[back.length - 1].map((value, i) => value - forth[0][i]);
    /** How far from home each point ends. */
    this.distances = rows.map((_, i) => Math.hypot(...misses.subarray(dims * i, dims * (i + 1))));
    this.path = back.map((positions) => flatten(positions, dims));
  }

  get summary() {
    const { distances } = this;
    const lost = distances.filter((distance) => distance > NEAR);
    const mean = (/** @type {number[]} */ all) => all.reduce((a, b) => a + b) / all.length;
    const all = this.sampled
      ? say("replay.sampled", { points: distances.length })
      : distances.length;
    return lost.length
      ? say("replay.lost", { lost: lost.length, all, distance: mean(lost).toFixed(2) })
      : say("replay.returned", { all, distance: mean(distances).toFixed(2) });
  }

  /**
   * @param {Pen} pen
   * @param {number} share of the way back
   */
  draw(pen, share) {
    const { data } = this;
    const positions = positionsAt(this.path, share);
    const [homes, strays] = [new Path2D(), new Path2D()];
    this.distances.forEach((distance, i) => {
      const [home, now] = [data.points, positions].map((all) => [all[2 * i], all[2 * i + 1]]);
      pen.circle(home[0], home[1], 1.5 * pen.size, homes);
      if (share === 1 && distance > NEAR) pen.line([home, now], strays);
    });
    pen.fill(homes, pen.theme.mesh);
    pen.stroke(strays, pen.theme.fold, pen.hairline, 0.5);
    pen.points(data, positions);
  }
}
