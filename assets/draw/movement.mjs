/** How far a picture moves from one state of a run to another, in the plane's units. */

const LANDMARKS = 48;
/** The straight boundary shows about this far from the origin. */
const REACH = 3;

/**
 * @param {ArrayLike<number>} one
 * @param {ArrayLike<number>} other
 */
function furthest(one, other, count = one.length) {
  let most = 0;
  for (let i = 0; i < count; i++) most = Math.max(most, Math.abs(one[i] - other[i]));
  return most;
}

/**
 * Where a sample of the data lands.
 * @param {Scene} scene
 */
function landmarks(scene) {
  return scene.part("landmarks", "", () => {
    const { points, labels } = scene.data;
    const row = (/** @type {number} */ i) => Math.floor(((i >> 1) * labels.length) / LANDMARKS);
    const sample = new Float64Array(2 * LANDMARKS).map((_, i) => points[2 * row(i) + (i & 1)]);
    const path = scene.network.flow(sample);
    return path[path.length - 1];
  });
}

/**
 * Of the field's own picture, and of those that show where points land and how they are divided.
 * @param {Scene} from
 * @param {Scene} to
 * @param {"field" | "landing"} part
 */
export function movement(from, to, part) {
  const [a, b] = [from.field, to.field];
  if (from.data !== to.data) return Infinity;
  // A layer's weight moves the points by that much for each unit that they lie from the origin.
  // A unit's picture is a tenth of the size.
  if (!a || !b)
    return (
      (part === "field" ? 0.1 : 1) * REACH * furthest(from.state, to.state, to.data.parameters)
    );
  const glyphs = Math.max(furthest(a.centers, b.centers), furthest(a.vectors, b.vectors));
  if (to.data.generating) return glyphs;
  if (part === "field" && a.shape.knots === 1 && !to.data.numeric) return glyphs;
  const head = REACH * furthest(a.weights, b.weights) + furthest(a.bias, b.bias);
  const line = to.data.numeric ? head : head / (Math.hypot(...b.weights) + 1e-9);
  return Math.max(furthest(landmarks(from), landmarks(to)), part === "field" ? glyphs : line);
}
