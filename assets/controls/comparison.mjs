/** Compare: shows the second run, and names what differs between the two. */

import { config } from "../config.mjs";
import { earlierDifferences, lonelyEdits } from "../run/differences.mjs";
import { find, findAll, onAction, setText } from "../shell/dom.mjs";
import { equation, valueText } from "../shell/format.mjs";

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

/**
 * Returns the function that brings it up to date; call it on every frame.
 * @param {Session} session
 */
export function bindComparison(session) {
  onAction("compare", () => session.toggleCompare());
  onAction("side", (button) => {
    session.side = /** @type {HTMLButtonElement} */ (button).value;
  });

  let shown = "";
  return () => {
    const { comparing, runs, side } = session;
    const labels = runs.map((_, index) => runLabel(session, index));
    const sentence = comparing ? inWords(session) : "";
    if (shown === `${labels} ${side} ${sentence}`) return;
    shown = `${labels} ${side} ${sentence}`;
    document.documentElement.classList.toggle("comparing", comparing);
    for (const button of findAll('[data-action="compare"]')) button.ariaPressed = `${comparing}`;
    for (const button of findAll('[data-action="side"]')) {
      button.ariaPressed = `${button.getAttribute("value") === side}`;
    }
    for (const [i, badge] of findAll(".badge").entries()) setText(badge, labels[i % 2] ?? "");
    setText(find("#differences"), sentence);
  };
}

/** @param {Session} session */
function inWords({ runs, cursor, differences }) {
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
