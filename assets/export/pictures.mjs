/** Panels laid out side by side with titles, for a PNG or a video's frames. */

import { config, matters, regularizers } from "../config.mjs";
import { runLabel } from "../controls/comparison.mjs";
import { Pen } from "../draw/pen.mjs";
import { theme } from "../draw/theme.mjs";
import { View } from "../draw/view.mjs";
import { find, findAll, make, onAction } from "../shell/dom.mjs";
import { equation } from "../shell/format.mjs";
import { download, fileName } from "./download.mjs";

/** Pixels across one panel: six inches at 300 dots an inch. */
const PRINT_WIDTH = 1800;

export class Poster {
  canvas = make("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  /**
   * @param {Stage} stage
   * @param {number[]} columns which panels
   * @param {{width: number, height: number}} size of one panel, in CSS pixels
   * @param {number} pixels across one panel
   */
  constructor(stage, columns, { width, height }, pixels) {
    this.stage = stage;
    this.columns = columns;
    const [gap, line] = [8 * theme().size, 26 * theme().size];
    this.layout = { width, height, gap, line, scale: pixels / width };
    const even = (/** @type {number} */ length) => 2 * Math.ceil((length * this.layout.scale) / 2);
    this.canvas.width = even(columns.length * (width + gap) + gap);
    this.canvas.height = even(stage.rows.length * (height + line) + line);
  }

  /** Paints the same picture again, which gives a video one more frame of it. */
  repeat() {
    this.#context.resetTransform();
    this.#context.drawImage(this.canvas, 0, 0);
  }

  /** @param {(row: Row, panel: Panel) => HTMLCanvasElement[]} layers a panel's pictures, bottom first */
  draw(layers) {
    const { session, rows } = this.stage;
    const { width, height, gap, line, scale } = this.layout;
    const { surface, ink, muted, font, size } = theme();
    const context = this.#context;
    context.reset();
    context.fillStyle = surface;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    context.scale(scale, scale);
    Object.assign(context, {
      textBaseline: "middle",
      fillStyle: ink,
      font: `600 ${13 * size}px ${font}`,
    });
    const titles = findAll(".panel h2").map((heading) => heading.lastChild?.textContent);
    rows.forEach((row, down) => {
      this.columns.forEach((column, across) => {
        const [left, top] = [gap + across * (width + gap), line + down * (height + line)];
        const which = session.comparing ? `  (${runLabel(session, down)})` : "";
        context.fillText(titles[column] + which, left, top - line / 2, width);
        for (const layer of layers(row, row.panels[column]))
          context.drawImage(layer, left, top, width, height);
      });
    });

    const { settings, differences, epoch, display } = session;
    const quiet = [...regularizers(), "flip"]; // named only when they are on
    if (settings.knots > 1) quiet.push("knots", "change");
    if (settings.elements !== "push") quiet.push("elements");
    if (settings.integrator !== "euler") quiet.push("integrator");
    const named = Object.keys(config.settings).filter(
      (name) =>
        (config.settings[name].place === "toolbar" ||
          name === "l2" ||
          (quiet.includes(name) && settings[name])) &&
        matters(name, settings) &&
        !differences.includes(name),
    );
    const facts = [
      settings.own?.name ?? settings.dataset,
      ...named.map((name) => equation(config.settings[name], settings[name])),
    ];
    facts.push(
      `epoch ${epoch}`,
      ...(display.flow < 1 ? [`flow time ${display.flow.toFixed(2)}`] : []),
    );
    Object.assign(context, { fillStyle: muted, font: `${11 * size}px ${font}` });
    context.fillText(
      facts.join(" · "),
      gap,
      rows.length * (height + line) + line / 2,
      this.columns.length * width,
    );
  }
}

/** @param {Stage} stage */
export function bindPictures(stage) {
  const names = findAll(".panel", find(".panels")).map(({ id }) => id);
  onAction("png-all", () => print(stage, [0, 1, 2], ""));
  for (const [column, name] of names.entries())
    onAction(`png-${name}`, () => print(stage, [column], `-${name}`));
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
  poster.draw((row, { box, camera, painter }) => {
    const { scene } = row;
    const view = new View(side, side, box, camera);
    const canvas = make("canvas", { width: PRINT_WIDTH, height: PRINT_WIDTH });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    if (scene)
      painter(new Pen(context, view).blank(), scene, stage.look(true, stage.rows.indexOf(row)));
    return [canvas];
  });
  const name = fileName(stage.session, `${suffix}.png`);
  poster.canvas.toBlob((blob) => blob && download(name, blob));
}
