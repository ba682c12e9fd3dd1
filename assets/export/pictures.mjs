/** The panels as a PNG, and the chart as an SVG. */

import { printed } from "../charts/printed.mjs";
import { Pen } from "../draw/pen.mjs";
import { theme } from "../draw/theme.mjs";
import { View } from "../draw/view.mjs";
import { runLabel } from "../shell/differences.mjs";
import { make, onAction } from "../shell/dom.mjs";
import { download, fileName } from "../shell/download.mjs";
import { factsOf } from "../shell/facts.mjs";
import { hasTwoPanels, PANELS, wordsFor } from "../widgets/captions.mjs";
import { textButton } from "../widgets/elements.mjs";
import { register, useSession } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { Poster } from "./poster.mjs";

/** Pixels across one panel: six inches at 300 dots an inch. */
const PRINT_WIDTH = 1800;

/** @param {Stage} stage */
export function bindPictures(stage) {
  register({ SavePanels }, { stage });
  onAction("png-all", () => print(stage, columnsOf(stage.session), ""));
  onAction("svg-chart", () => printChart(stage.session));
}

/** @param {{stage: Stage}} properties */
function SavePanels({ stage }) {
  const titles = useSession((session) =>
    columnsOf(session).map((column) => session.run.data && wordsFor(session.run.data)[2 * column]),
  );
  return titles?.map((title, column) =>
    textButton(title ?? say(`panels.titles.${PANELS[column]}`), {
      key: column,
      onClick: () => print(stage, [column], `-${nameOf(stage.session, column)}`),
    }),
  );
}

/**
 * @param {Session} session
 * @param {number} column
 */
const nameOf = ({ showsLandscape }, column) =>
  showsLandscape && column === 2 ? "landscape" : PANELS[column];

/** @param {Session} session */
const columnsOf = ({ runs }) => (runs.every(hasTwoPanels) ? [0, 1] : [0, 1, 2]);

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
    const pen = () => new Pen(context, view);
    const landscape = row.landscapeOn(panel);
    if (landscape) {
      landscape.paint(pen().blank());
      landscape.paintOver(pen());
    } else if (scene) {
      painter(pen().blank(), scene, stage.look(true, stage.rows.indexOf(row)));
      stage.drawProbe(pen(), row, panel);
    }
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
