/** Opening a preset, and telling whether one is on screen. */

import { config } from "../config.mjs";
import { say } from "../words.mjs";
import { show } from "./address.mjs";
import { reply } from "./notices.mjs";

/**
 * @param {Session} session
 * @param {string} query that the page was opened with. A preset's own link gets its note too.
 */
export function bindPresets(session, query) {
  const open = (/** @type {string} */ name) => {
    show(session, config.presets[name].opened);
    explain(name);
  };
  const explain = (/** @type {string} */ name) => {
    const { next } = config.presets[name];
    /** @type {[string, () => void] | undefined} */
    const action = next
      ? [say("welcome.next_preset", { title: say(`presets.${next}.title`) }), () => open(next)]
      : undefined;
    reply(say(`presets.${name}.note`), { tone: "note", action });
  };
  for (const [name, { link }] of Object.entries(config.presets))
    if (query === `?${link}`) explain(name);
  addEventListener("click", (event) => {
    const name = /** @type {Element} */ (event.target)
      .closest("[data-preset]")
      ?.getAttribute("data-preset");
    if (!name) return;
    event.preventDefault();
    open(name);
  });
}

/**
 * Whether the runs on screen are a preset's, whatever their seed and speed.
 * @param {Session} session
 */
export function isPreset({ runs }) {
  const rows = Object.values(config.settings);
  const same = (/** @type {{settings: Settings}} */ { settings }, /** @type {number} */ i) =>
    runs[i].segments.length === 1 &&
    rows.every(
      ({ name, effect }) =>
        effect === "clock" || name === "seed" || runs[i].settingsAt(0)[name] === settings[name],
    );
  return Object.values(config.presets).some(
    ({ opened }) => opened.runs.length === runs.length && opened.runs.every(same),
  );
}
