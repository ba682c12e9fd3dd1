/** How well straight boundaries alone can do, as a measure for the models that bend. */

const DIRECTIONS = 90;

/**
 * The share of some points that they can classify rightly: by the best single line or, which suits
 * many classes, by the nearest class's mean.
 * @param {Float64Array} points
 * @param {number[]} labels
 */
export function straightAccuracy(points, labels) {
  const dots = labels.map((label, i) => ({ x: points[2 * i], y: points[2 * i + 1], label }));
  const angles = Array.from({ length: DIRECTIONS }, (_, k) => (Math.PI * k) / DIRECTIONS);
  return Math.max(byMeans(dots), ...angles.map((angle) => byLine(dots, angle))) / dots.length;
}

/** @typedef {{x: number, y: number, label: number}} Dot */

/**
 * Slides a line across the points. Each side answers with its commonest class.
 * @param {Dot[]} dots
 * @param {number} angle
 */
function byLine(dots, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const placed = dots.map(({ x, y, label }) => ({ at: x * cos + y * sin, label }));
  placed.sort((a, b) => a.at - b.at);
  const classes = Math.max(...dots.map(({ label }) => label)) + 1;
  const [behind, ahead] = [0, 1].map(() => Array(classes).fill(0));
  for (const { label } of dots) ahead[label]++;
  let best = 0;
  placed.forEach(({ at, label }, i) => {
    behind[label]++;
    ahead[label]--;
    if (placed[i + 1]?.at !== at) best = Math.max(best, Math.max(...behind) + Math.max(...ahead));
  });
  return best;
}

/** @param {Dot[]} dots */
function byMeans(dots) {
  const means = [...new Set(dots.map(({ label }) => label))].map((label) => {
    const members = dots.filter((dot) => dot.label === label);
    const mean = (/** @type {"x" | "y"} */ axis) =>
      members.reduce((sum, dot) => sum + dot[axis], 0) / members.length;
    return { x: mean("x"), y: mean("y"), label };
  });
  return dots.filter(({ x, y, label }) => {
    const distances = means.map((mean) => Math.hypot(mean.x - x, mean.y - y));
    return means[distances.indexOf(Math.min(...distances))].label === label;
  }).length;
}
