/** Names what differs between the two runs of Compare. */

import { config } from "../config.mjs";
import { earlierDifferences, lonelyEdits } from "../run/differences.mjs";
import { equation, valueText } from "./format.mjs";

/**
 * Such as "B · λ = 0.05".
 * @param {Session} session
 * @param {number} index
 */
export function runLabel(session, index) {
  const settings = session.runs[index].settingsAt(session.cursor);
  const equations = session.differences.map((name) =>
    equation(config.settings[name], settings[name]),
  );
  return ["AB"[index], ...equations].join(" · ");
}

/** @param {Session} session */
export function differencesInWords({ runs, cursor, differences }) {
  const title = (/** @type {string} */ name) =>
    `${config.settings[name].label} ${config.settings[name].symbol}`.trim();
  const now = differences.map((name) => {
    const [a, b] = runs.map((run) =>
      valueText(config.settings[name], run.settingsAt(cursor)[name]),
    );
    return `${title(name)}: ${a} in A, ${b} in B.`;
  });
  const earlier = earlierDifferences(runs, cursor).map(([name, epoch]) =>
    differences.includes(name)
      ? `${title(name)} was changed at epoch ${epoch}.`
      : `${title(name)} differed until epoch ${epoch}.`,
  );
  const edited = lonelyEdits(runs, cursor).flatMap((epochs, index) =>
    epochs.length ? `${"AB"[index]} was edited by hand at epoch ${epochs.at(-1)}.` : [],
  );
  const said = [...now, ...earlier, ...edited];
  if (!said.length) return "A and B have had the same settings so far.";
  const alike = !edited.length && !differences.includes("model") && !earlier.length;
  const rest = alike
    ? "All else is the same, data and seed included."
    : "They share data and seed.";
  return [...said, rest].join(" ");
}
