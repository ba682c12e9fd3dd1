/** Compare: shows the second run, and names what differs between the two. */

import { config } from "../config.mjs";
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
    const { comparing, runs, side, cursor, differences } = session;
    const labels = runs.map((_, index) => runLabel(session, index));
    if (shown === `${labels} ${side}`) return;
    shown = `${labels} ${side}`;
    document.documentElement.classList.toggle("comparing", comparing);
    for (const button of findAll('[data-action="compare"]')) button.ariaPressed = `${comparing}`;
    for (const button of findAll('[data-action="side"]')) {
      button.ariaPressed = `${button.getAttribute("value") === side}`;
    }
    for (const [i, badge] of findAll(".badge").entries()) setText(badge, labels[i % 2] ?? "");

    const named = differences.map((name) => {
      const setting = config.settings[name];
      const [a, b] = runs.map((run) => valueText(setting, run.settingsAt(cursor)[name]));
      return `${setting.label} ${setting.symbol} is ${a} in A and ${b} in B.`;
    });
    const rest = named.length ? "All else is the same, data and seed included." : "";
    setText(
      find("#differences"),
      `${named.join(" ") || "A and B have the same settings here."} ${rest}`,
    );
  };
}
