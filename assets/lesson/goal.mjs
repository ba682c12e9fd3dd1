/** A challenge's goal; see `components/lessons/conditions.py`. */

/** @typedef {[number, string | number][]} Sum */

/** @type {Record<string, (a: number, b: number) => boolean>} */
const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/**
 * @param {[Sum, string, Sum][]} goal
 * @param {(name: string) => number | null} measure
 */
export function isMet(goal, measure) {
  const value = (/** @type {string | number} */ term) =>
    typeof term === "string" ? (measure(term) ?? NaN) : term;
  const total = (/** @type {Sum} */ terms) =>
    terms.reduce((sum, [sign, term]) => sum + sign * value(term), 0);
  return goal.every(([left, comparison, right]) =>
    COMPARISONS[comparison](total(left), total(right)),
  );
}
