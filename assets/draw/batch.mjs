/** Marks the points of the batch that training is working on. */

import { say } from "../words.mjs";

/**
 * @param {Pen} pen
 * @param {Data} data
 * @param {Look} look
 */
export function drawBatch(pen, data, { order, batchSize = 0, batch = 0 }) {
  if (!order) return;
  const { points, numeric, axes, batches } = data;
  const [positions, rings] = [numeric?.plotted ?? points, new Path2D()];
  for (const i of order.subarray(batch * batchSize, (batch + 1) * batchSize))
    pen.circle(positions[2 * i], positions[2 * i + 1], 10 * pen.size, rings);
  pen.fill(rings, pen.theme.accent, 0.4);
  pen.stroke(rings, pen.theme.accent, 2.5 * pen.size);
  const text = say("field.batch", { number: batch + 1, total: batches });
  pen.label(text, ...pen.view.pointAt(20, axes ? 58 : 36));
}
