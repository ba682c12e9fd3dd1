/**
 * A number as the panels write it: with a true minus sign, which zero never has.
 * @param {number} value
 * @param {number} decimals
 */
export function fixed(value, decimals) {
  return Number(value.toFixed(decimals)).toFixed(decimals).replace("-", "−");
}
