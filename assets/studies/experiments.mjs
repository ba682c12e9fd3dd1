/** The menu of experiments that can be made with the run on screen. */

import { fitsPolynomial, matters, taskOf } from "../config.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { act, html, useSession } from "../widgets/react.mjs";
import { toggleLandscape } from "../widgets/third-panel.mjs";
import { say } from "../words.mjs";
import { openSweep } from "./opening.mjs";

const has = (/** @type {string} */ study, /** @type {Settings} */ settings) =>
  taskOf(settings).studies.includes(study);

/** @type {Record<string, {open: (session: Session) => void, applies?: (settings: Settings, session: Session) => boolean}>} */
const EXPERIMENTS = {
  compare: { open: (session) => session.toggleCompare() },
  sweep: { open: (session) => openSweep(session) },
  "learning-curve": {
    open: (session) => openSweep(session, "samples"),
    applies: (settings) => matters("samples", settings),
  },
  landscape: { open: toggleLandscape, applies: (_, { hasLandscape }) => hasLandscape },
  variance: {
    open: () => openDialog("variance"),
    applies: (settings) => has("variance", settings),
  },
  replay: {
    open: () => openDialog("replay"),
    applies: (settings) => settings.model === "vfnn" && has("replay", settings),
  },
  paths: {
    open: () => openDialog("paths"),
    applies: fitsPolynomial,
  },
};

export function Experiments() {
  const { names = [], pressed } =
    useSession((session) => ({
      names: Object.keys(EXPERIMENTS).filter(
        (name) => EXPERIMENTS[name].applies?.(session.settings, session) ?? true,
      ),
      pressed: /** @type {Record<string, boolean>} */ ({
        compare: session.comparing,
        landscape: session.showsLandscape,
      }),
    })) ?? {};
  const entries = names.map((name) =>
    html.div(
      { key: name, className: "card" },
      html.button(
        {
          "data-action": name,
          "aria-describedby": `${name}-purpose`,
          "aria-pressed": pressed?.[name],
          onClick: act(EXPERIMENTS[name].open),
        },
        say(`experiments.names.${name}`),
      ),
      html.small({ id: `${name}-purpose`, className: "help" }, say(`experiments.purposes.${name}`)),
    ),
  );
  return html.div({ className: "entries" }, entries);
}
