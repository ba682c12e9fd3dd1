/** A bar for the gradient that reaches each layer or step. */

/** The bars' height stands for these powers of ten. */
const [LOWEST, HIGHEST] = [-6, 1];
/** What the bars and their numbers take, in pixels at the usual size. */
export const GRADIENT_ROOM = 50;

/**
 * @param {Pen} pen
 * @param {number[]} sizes
 * @param {(index: number) => number} middle of each bar, in pixels
 * @param {number} spacing between those
 * @param {number} foot where they stand
 */
export function drawGradients({ context, theme }, sizes, middle, spacing, foot) {
  const { size, font, surface, ink, fold } = theme;
  const [tall, wide, line] = [
    (GRADIENT_ROOM - 16) * size,
    Math.min(0.4 * spacing, 16 * size),
    13 * size,
  ];
  const every = Math.ceil((28 * size) / spacing);
  Object.assign(context, { fillStyle: surface, globalAlpha: 0.85 });
  context.fillRect(
    middle(0) - spacing / 2,
    foot - tall - line - 3,
    spacing * sizes.length,
    tall + line + 5,
  );
  Object.assign(context, { globalAlpha: 1, font: `${10 * size}px ${font}` });
  Object.assign(context, { textAlign: "center", textBaseline: "bottom" });
  sizes.forEach((value, index) => {
    const share =
      value && Math.max(0.02, Math.min(1, (Math.log10(value) - LOWEST) / (HIGHEST - LOWEST)));
    context.fillStyle = fold;
    context.fillRect(middle(index) - wide / 2, foot - line, wide, -tall * share);
    context.fillStyle = ink;
    const text = value < 0.01 && value ? value.toExponential(0) : `${Number(value.toPrecision(1))}`;
    if (index % every === 0) context.fillText(text, middle(index), foot);
  });
}
