/** Panels laid out side by side, with titles and captions, for a PNG or a video's frames. */

import { theme } from "../draw/theme.mjs";
import { runLabel } from "../shell/differences.mjs";
import { findAll, make } from "../shell/dom.mjs";
import { factsOf } from "../shell/facts.mjs";
import { legendOf, storyOf } from "./captions.mjs";

/** @import { Phrase } from "./captions.mjs" */

/** @param {string[]} texts */
const listed = (texts) =>
  texts.map((text, i) => ({ text: i + 1 < texts.length ? `${text}  ·` : text }));

export class Poster {
  canvas = make("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));

  /**
   * A video cannot change size, so each caption gets the lines that it needs now.
   * @param {Stage} stage
   * @param {number[]} columns which panels
   * @param {{width: number, height: number}} size of one panel, in CSS pixels
   * @param {number} pixels across one panel
   */
  constructor(stage, columns, { width, height }, pixels) {
    this.stage = stage;
    this.columns = columns;
    const [gap, title, line] = [8, 26, 17].map((length) => length * theme().size);
    const room = columns.length * (width + gap) - gap;
    this.layout = { width, height, gap, title, line, room, scale: pixels / width };
    this.legend = legendOf(columns);
    this.lineCounts = this.#captions().map((phrases) => this.#wrap(phrases).length);
    const text = this.lineCounts.reduce((sum, count) => sum + count * line, 0);
    const even = (/** @type {number} */ length) => 2 * Math.ceil((length * this.layout.scale) / 2);
    this.canvas.width = even(room + 2 * gap);
    this.canvas.height = even(stage.rows.length * (title + height + gap / 2) + text + gap);
  }

  /** One for each run, then the legend and the facts. */
  #captions() {
    const { session } = this.stage;
    const stories = session.runs.map((run) => listed(storyOf(run, session.epoch)));
    return [...stories, this.legend, listed(factsOf(session))];
  }

  /**
   * Each line's phrases, with the widths of their marks and texts.
   * @param {Phrase[]} phrases
   */
  #wrap(phrases, most = Infinity) {
    const { size, font } = theme();
    this.#context.font = `${11 * size}px ${font}`;
    const across = (/** @type {string} */ text) => this.#context.measureText(text).width;
    /** @type {(Phrase & {left: number, indent: number, right: number})[][]} */
    const lines = [[]];
    for (const phrase of phrases) {
      const indent = phrase.marker ? 16 * size : phrase.glyph ? across(`${phrase.glyph} `) : 0;
      const length = indent + across(phrase.text);
      const last = lines[lines.length - 1].at(-1);
      let left = last ? last.right + (indent ? 12 : 6) * size : 0;
      if (last && left + length > this.layout.room && lines.length < most) {
        lines.push([]);
        left = 0;
      }
      lines[lines.length - 1].push({ ...phrase, left, indent, right: left + length });
    }
    return lines;
  }

  /**
   * @param {Phrase[]} phrases
   * @param {number} count of lines; the last is squeezed if it must be
   * @param {number} top
   */
  #write(phrases, count, top) {
    const [context, { gap, line, room }, { muted, size }] = [this.#context, this.layout, theme()];
    this.#wrap(phrases, count).forEach((parts, n) => {
      context.save();
      context.translate(gap, top + (n + 0.5) * line);
      context.scale(Math.min(1, room / (parts.at(-1)?.right ?? room)), 1);
      for (const { text, marker, glyph = "", color = muted, left, indent } of parts) {
        if (marker) context.drawImage(marker, left, -7.5 * size, 14 * size, 14 * size);
        context.fillStyle = color;
        context.fillText(glyph, left, 0);
        context.fillStyle = muted;
        context.fillText(text, left + indent, 0);
      }
      context.restore();
    });
    return top + count * line;
  }

  /** Paints the same picture again, which gives a video one more frame of it. */
  repeat() {
    this.#context.resetTransform();
    this.#context.drawImage(this.canvas, 0, 0);
  }

  /** @param {(row: Row, panel: Panel) => HTMLCanvasElement[]} layers a panel's pictures, bottom first */
  draw(layers) {
    const { session, rows } = this.stage;
    const { width, height, gap, title, scale } = this.layout;
    const { surface, ink, font, size } = theme();
    const context = this.#context;
    context.reset();
    context.fillStyle = surface;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    context.scale(scale, scale);
    context.textBaseline = "middle";
    const titles = findAll(".panel h2").map((heading) => heading.lastChild?.textContent);
    let top = 0;
    this.#captions().forEach((phrases, down) => {
      const row = rows[down];
      if (row) {
        Object.assign(context, { fillStyle: ink, font: `600 ${13 * size}px ${font}` });
        const which = session.comparing ? `  (${runLabel(session, down)})` : "";
        this.columns.forEach((column, across) => {
          const left = gap + across * (width + gap);
          context.fillText(titles[column] + which, left, top + title / 2, width);
          for (const layer of layers(row, row.panels[column]))
            context.drawImage(layer, left, top + title, width, height);
        });
        top += title + height + gap / 2;
      }
      top = this.#write(phrases, this.lineCounts[down] ?? 1, top);
    });
  }
}
