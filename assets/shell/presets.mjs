/** Opening a preset, and its note, which shows for as long as it is true of the runs. */

import { config } from "../config.mjs";
import { page } from "../run/page.mjs";
import { subscribe } from "../run/store.mjs";
import { say } from "../words.mjs";
import { showDescribed } from "./address.mjs";
import { notify } from "./notices.mjs";

/** @param {Session} session */
export function bindPresets(session) {
  const open = (/** @type {string} */ name) => {
    notify("preset", ""); // one that was dismissed shows again
    showDescribed(session, config.presets[name].opened);
    Object.assign(page, { preset: name, dialog: "" });
  };
  subscribe(() => {
    const { preset } = page;
    const { next, tries } = config.presets[preset] ?? {};
    if (!preset || !shows(session, preset, tries ?? [])) return notify("preset", "");
    notify("preset", say(`presets.${preset}.note`), {
      tone: "note",
      action: next
        ? [say("welcome.next_preset", { title: say(`presets.${next}.title`) }), () => open(next)]
        : undefined,
      onDismiss: () => Object.assign(page, { preset: "" }),
    });
  });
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
 * Whether the runs on screen are a preset's, apart from their speed and the `free` settings.
 * @param {Session} session
 * @param {string} preset
 * @param {string[]} free
 */
function shows({ runs }, preset, free) {
  const given = config.presets[preset].opened.runs;
  const fixed = Object.values(config.settings).filter(
    ({ name, effect }) => effect !== "clock" && !free.includes(name),
  );
  const same = (/** @type {Run} */ run, /** @type {number} */ index) => {
    const { settings } = given[index] ?? given[0];
    const held = (/** @type {number} */ epoch) =>
      fixed.every(({ name }) => run.settingsAt(epoch)[name] === settings[name]);
    return run.segments.every(({ start, state }) => !state && held(start));
  };
  return runs.length >= given.length && runs.every(same);
}

/**
 * Whether the runs on screen are some preset's, whatever their seed, or follow its note.
 * @param {Session} session
 */
export function isPreset(session) {
  return Object.keys(config.presets).some((name) =>
    shows(session, name, ["seed", ...((name === page.preset && config.presets[name].tries) || [])]),
  );
}
