/** The panels as a PNG, and the chart as an SVG. */

import { printed } from "../charts/printed.mjs";
import { Pen } from "../draw/pen.mjs";
import { theme } from "../draw/theme.mjs";
import { View } from "../draw/view.mjs";
import { carriedInto } from "../model/layered.mjs";
import { runLabel } from "../shell/differences.mjs";
import { find, findAll, make, onAction } from "../shell/dom.mjs";
import { download, fileName } from "../shell/download.mjs";
import { factsOf } from "../shell/facts.mjs";
import { say } from "../words.mjs";
import { Poster } from "./poster.mjs";

/** Pixels across one panel: six inches at 300 dots an inch. */
const PRINT_WIDTH = 1800;

/** @param {Stage} stage */
export function bindPictures(stage) {
  const names = findAll(".panel", find(".panels")).map(({ id }) => id);
  onAction("png-all", () => print(stage, columnsOf(stage), ""));
  for (const [column, name] of names.entries())
    onAction(`png-${name}`, () => print(stage, [column], `-${name}`));
  onAction("svg-chart", () => printChart(stage.session));
}

/**
 * A network that does not carry the plane along has no third panel.
 * @param {Stage} stage
 */
function columnsOf({ scenes }) {
  return scenes.every(
    ({ layered, data }) => layered && !data.numeric && !carriedInto(layered.shape),
  )
    ? [0, 1]
    : [0, 1, 2];
}

/**
 * Paints the panels afresh at print resolution, rather than enlarging what is on screen.
 * @param {Stage} stage
 * @param {number[]} columns
 * @param {string} suffix
 */
function print(stage, columns, suffix) {
  const side = 400 * theme().size;
  const poster = new Poster(stage, columns, { width: side, height: side }, PRINT_WIDTH);
  poster.draw((row, panel) => {
    const [{ scene }, { box, camera, painter }] = [row, panel];
    const view = new View(side, side, box, camera);
    const canvas = make("canvas", { width: PRINT_WIDTH, height: PRINT_WIDTH });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    if (scene)
      painter(new Pen(context, view).blank(), scene, stage.look(true, stage.rows.indexOf(row)));
    if (scene) stage.drawProbe(new Pen(context, view), row, panel);
    return [canvas];
  });
  const name = fileName(stage.session, `${suffix}.png`);
  poster.canvas.toBlob((blob) => blob && download(name, blob));
}

/** @param {Session} session */
function printChart(session) {
  const { runs, display } = session;
  const sides = session.comparing ? runs.map((_, index) => runLabel(session, index)) : [];
  const [facts, measure] = [factsOf(session, false), say(`chart.names.${display.chart}`)];
  const svg = printed(runs, display.chart, measure, [facts.join(" · "), ...sides]);
  download(fileName(session, `-${display.chart}.svg`), new Blob([svg], { type: "image/svg+xml" }));
}
