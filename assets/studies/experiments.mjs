/** The menu of experiments that can be made with the run on screen. */

import { matters } from "../config.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { act, html, useSession } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { openSweep } from "./sweep.mjs";

/** @type {Record<string, {open: (session: Session) => void, applies?: (settings: Settings) => boolean}>} */
const EXPERIMENTS = {
  compare: { open: (session) => session.toggleCompare() },
  sweep: { open: (session) => openSweep(session) },
  "learning-curve": {
    open: (session) => openSweep(session, "samples"),
    applies: (settings) => matters("samples", settings),
  },
  variance: { open: () => openDialog("variance") },
  replay: {
    open: () => openDialog("replay"),
    applies: ({ model, task }) => model === "vfnn" && task === "classify",
  },
  paths: {
    open: () => openDialog("paths"),
    applies: ({ model, task }) => task === "regress" && ["polynomial", "exact"].includes(model),
  },
};

export function Experiments() {
  const { names = [], comparing } =
    useSession(({ settings, comparing }) => ({
      names: Object.keys(EXPERIMENTS).filter(
        (name) => EXPERIMENTS[name].applies?.(settings) ?? true,
      ),
      comparing,
    })) ?? {};
  const entries = names.map((name) =>
    html.div(
      { key: name, className: "card" },
      html.button(
        {
          "data-action": name,
          "aria-describedby": `${name}-purpose`,
          "aria-pressed": name === "compare" ? comparing : undefined,
          onClick: act(EXPERIMENTS[name].open),
        },
        say(`experiments.names.${name}`),
      ),
      html.small({ id: `${name}-purpose`, className: "help" }, say(`experiments.purposes.${name}`)),
    ),
  );
  return html.div({ className: "entries" }, entries);
}
