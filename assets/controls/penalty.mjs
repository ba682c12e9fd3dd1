/** One slider serves every regularizer. Its menu chooses which, and the others that are on are named. */

import { config, matters, regularizers } from "../config.mjs";
import { find, findAll, setText } from "../shell/dom.mjs";
import { equation, plain } from "../shell/format.mjs";

export function chosenRegularizer() {
  return /** @type {HTMLSelectElement} */ (find("#regularizer")).value;
}

/**
 * Returns the function that brings it up to date; call it on every frame.
 * @param {Session} session
 */
export function bindPenalty(session) {
  /** @type {HTMLSelectElement} */
  const menu = find("#regularizer");
  const [names, also] = [regularizers(), find("#penalty-also")];
  const choose = (/** @type {string} */ chosen) => {
    menu.value = chosen;
    for (const name of names)
      find(`[data-control="${name}"]`).classList.toggle("unchosen", name !== chosen);
    find(`[data-control="${chosen}"] .label`).after(find("#penalty-menu"));
    find(`[data-control="${chosen}"]`).append(also);
  };
  menu.addEventListener("change", () => {
    choose(menu.value);
    menu.focus();
  });
  choose(names[0]);

  const sweeps = findAll('[data-action="sweep"]');
  /** @type {Run[]} */
  let runs = [];
  return () => {
    const { settings } = session;
    if (runs !== session.runs) {
      ({ runs } = session);
      const used = names.filter((name) => runs.some((run) => run.settingsAt(Infinity)[name]));
      if (used.length && !used.includes(menu.value)) choose(used[0]);
    }
    for (const option of menu.options) {
      const [{ label, symbol }, value] = [config.settings[option.value], settings[option.value]];
      setText(option, `${label} ${symbol}: ${value ? plain(value) : "off"}`);
    }
    const { symbol } = config.settings[matters("l2", settings) ? menu.value : "lr"];
    for (const button of sweeps) setText(button, `Sweep ${symbol}`);
    const others = names.filter((name) => settings[name] && name !== menu.value);
    const equations = others.map((name) => equation(config.settings[name], settings[name]));
    setText(also, others.length ? `also ${equations.join(", ")}` : "");
  };
}
