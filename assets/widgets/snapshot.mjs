/** A dialog's figure as a PNG. It is painted from what the page has laid out, so it holds the same. */

import { sharply } from "../draw/panel.mjs";
import { theme } from "../draw/theme.mjs";
import { find, make } from "../shell/dom.mjs";
import { download, fileName } from "../shell/download.mjs";
import { factsOf } from "../shell/facts.mjs";
import { say } from "../words.mjs";
import { textButton } from "./elements.mjs";
import { tickWidgets } from "./frames.mjs";
import { act } from "./react.mjs";

const DENSITY = 3;
const CONTROLS = ".icon-button, .text-button, select, input, .overlay";

/** @param {{name: string}} properties of the dialog */
export function SavePicture({ name }) {
  const save = async (/** @type {Session} */ session) => {
    const canvas = await snapshot(find(`#${name}`), factsOf(session, false).join("  ·  "));
    canvas.toBlob((blob) => blob && download(fileName(session, `-${name}.png`), blob));
  };
  return textButton(say("batch.picture"), { onClick: act(save) });
}

/**
 * @param {HTMLElement} figure
 * @param {string} facts for a line below it
 */
async function snapshot(figure, facts) {
  const { surface, muted, font, size } = theme();
  const [{ scrollWidth: width, scrollHeight: height, scrollTop }, line] = [figure, 24 * size];
  const canvas = make("canvas", { width: DENSITY * width, height: DENSITY * (height + line) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(DENSITY, DENSITY);
  context.fillStyle = surface;
  context.fillRect(0, 0, width, height + line);
  Object.assign(context, { fillStyle: muted, font: `${12 * size}px ${font}` });
  context.fillText(facts, 18 * size, height + line / 4, width - 36 * size);

  const { x, y } = figure.getBoundingClientRect();
  context.translate(-x, scrollTop - y);
  /** @type {Promise<void>[]} */
  const drawings = [];
  sharply(DENSITY, () => {
    tickWidgets(0, Infinity);
    for (const child of figure.children) paint(context, child, drawings);
  });
  await Promise.all(drawings);
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Element} element
 * @param {Promise<void>[]} drawings an SVG is painted once the browser has decoded it
 */
function paint(context, element, drawings) {
  if (element.matches(CONTROLS) || !element.checkVisibility()) return;
  const [{ x, y, width, height }, style] = [
    element.getBoundingClientRect(),
    getComputedStyle(element),
  ];
  if (element instanceof HTMLCanvasElement) return context.drawImage(element, x, y, width, height);
  if (element instanceof SVGElement) {
    const text = new XMLSerializer().serializeToString(element);
    const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
    drawings.push(image.decode().then(() => context.drawImage(image, x, y, width, height)));
    return;
  }
  const box = new Path2D();
  box.roundRect(x, y, width, height, Number.parseFloat(style.borderRadius));
  context.fillStyle = style.backgroundColor;
  context.fill(box);
  for (const child of element.childNodes) {
    if (child instanceof Element) paint(context, child, drawings);
    else if (child instanceof Text) write(context, child, style);
  }
  context.strokeStyle = style.borderLeftColor;
  if (Number.parseFloat(style.borderLeftWidth)) context.stroke(box);
}

/**
 * Word by word, each where the page has put it.
 * @param {CanvasRenderingContext2D} context
 * @param {Text} text
 * @param {CSSStyleDeclaration} style
 */
function write(context, text, { color, fontWeight, fontSize, fontFamily }) {
  Object.assign(context, {
    fillStyle: color,
    font: `${fontWeight} ${fontSize} ${fontFamily}`,
    textBaseline: "middle",
  });
  const range = new Range();
  for (const { 0: word, index } of text.data.matchAll(
    /\p{Ideographic}|[^\s\p{Ideographic}-]*-|[^\s\p{Ideographic}]+/gu,
  )) {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    context.fillText(word, x, y + height / 2, width);
  }
}
