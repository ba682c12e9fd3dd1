/** Names what differs between the two runs of Compare. */

import { config } from "../config.mjs";
import { earlierDifferences, lonelyEdits } from "../run/differences.mjs";
import { letter, say } from "../words.mjs";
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
  return [letter(index), ...equations].join(" · ");
}

/** @param {Session} session */
export function differencesInWords({ runs, cursor, differences }) {
  const title = (/** @type {string} */ name) =>
    `${config.settings[name].label} ${config.settings[name].symbol}`.trim();
  const now = differences.map((name) => {
    const [a, b] = runs.map((run) =>
      valueText(config.settings[name], run.settingsAt(cursor)[name]),
    );
    return say("compare.differs", { setting: title(name), a, b });
  });
  const earlier = earlierDifferences(runs, cursor).map(([name, epoch]) =>
    differences.includes(name)
      ? say("compare.changed", { setting: title(name), epoch })
      : say("compare.differed", { setting: title(name), epoch }),
  );
  const edited = lonelyEdits(runs, cursor).flatMap((epochs, index) =>
    epochs.length ? say("compare.edited", { run: letter(index), epoch: epochs.at(-1) }) : [],
  );
  const said = [...now, ...earlier, ...edited];
  if (!said.length) return say("compare.same");
  const alike = !edited.length && !differences.includes("model") && !earlier.length;
  const rest = alike ? say("compare.rest_same") : say("compare.rest_shared");
  return [...said, rest].join(" ");
}
