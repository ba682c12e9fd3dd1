/** Trains the run on screen again for nine values of one setting, and shows them side by side. */

import { plotSweep } from "../charts/sweep-chart.mjs";
import { config, matters, regularizers } from "../config.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { Scene } from "../draw/scene.mjs";
import { theme } from "../draw/theme.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { Batch } from "../run/batch.mjs";
import { page } from "../run/page.mjs";
import { Run } from "../run/run.mjs";
import { toPlayground } from "../shell/address.mjs";
import { dataName, equation, percent } from "../shell/format.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { select } from "../widgets/elements.mjs";
import { Picture, useFrames } from "../widgets/frames.mjs";
import {
  act,
  h,
  html,
  React,
  together,
  useDerived,
  useRef,
  useSession,
} from "../widgets/react.mjs";
import { letter, say } from "../words.mjs";
import { BatchStatus, figuresOf, useBatch } from "./training.mjs";

const REPLOT_MS = 500;

/**
 * The settings on screen, with each value of the swept one.
 * @param {Session} session
 */
function variations({ settings }) {
  const { name, sweep } = config.settings[page.sweep.setting];
  return sweep.map((value) => new Run({ ...settings, [name]: value }));
}

/** @param {Session} session */
const usualSetting = ({ settings, display }) =>
  matters("l2", settings) ? display.regularizer : "lr";

/**
 * @param {Settings} settings
 * @param {{folds: boolean}} display
 */
export function usualView(settings, display) {
  return settings.model === "vfnn" && display.folds && !settings.flip ? "transformed" : "input";
}

/**
 * Unless a setting is named, a sweep that belongs to these settings is shown again, or else the
 * regularizer is swept.
 * @param {Session} session
 * @param {string} [setting]
 */
export function openSweep(session, setting) {
  const known = () => Batch.knows(variations(session));
  const again = known() && !regularizers().includes(page.sweep.setting);
  page.sweep = {
    ...page.sweep,
    setting: setting ?? (again ? page.sweep.setting : usualSetting(session)),
  };
  if (!known()) page.sweep = { ...page.sweep, view: usualView(session.settings, session.display) };
  openDialog("sweep");
}

/** @param {Run} run */
function openRun(run) {
  if (page.step) return toPlayground(run);
  openDialog("");
  page.session?.load([new Run(run.settings)], run.settings.stop);
}

export function Sweep() {
  const batch = useBatch(variations);
  const { setting: name, view } = useDerived(() => page.sweep);
  const { choices, ending } = /** @type {{choices: [string, string][], ending: string}} */ (
    useSession(({ settings, comparing, runs, run }) => ({
      choices: Object.values(config.settings)
        .filter(({ name, sweep }) => sweep.length && matters(name, settings))
        .map(({ name, label, symbol }) => [
          name,
          name === "samples" ? say("sweep.learning_curve") : `${label} ${symbol}`,
        ]),
      ending: say(comparing ? "sweep.done_for" : "sweep.done", {
        runs: batch.runs.length,
        epochs: settings.stop,
        data: dataName(settings),
        run: letter(runs.indexOf(run)),
      }),
    }))
  );
  const setting = config.settings[name];
  const results = batch.results.map((frame, i) => (batch.runs[i].diverged ? null : frame));
  const losses = results.map((frame) => frame?.test_loss ?? Infinity);
  const best = batch.finished && results.some(Boolean) ? losses.indexOf(Math.min(...losses)) : -1;

  const plotted = useRef({ batch, done: -1, time: -Infinity, theme: theme() });
  useFrames(() => {
    const last = plotted.current;
    const same =
      last.batch === batch &&
      last.done === results.filter(Boolean).length &&
      last.theme === theme();
    if (same || (batch.training.length && performance.now() < last.time + REPLOT_MS)) return;
    plotted.current = {
      batch,
      done: results.filter(Boolean).length,
      time: performance.now(),
      theme: theme(),
    };
    plotSweep(setting, results, best, batch.runs[0].settings.model === "vfnn", (i) =>
      openRun(batch.runs[i]),
    );
  });

  const rows = () =>
    batch.runs.map((run, i) => ({
      [name]: run.settings[name],
      ...figuresOf(run, batch.results[i]),
    }));
  const choose = (/** @type {"setting" | "view"} */ part) =>
    act((_, menu) => Object.assign(page, { sweep: { ...page.sweep, [part]: menu.value } }));
  const tiles = setting.sweep.map((value, index) =>
    h(Tile, {
      batch,
      index,
      title: equation(setting, value),
      input: view === "input",
      best: index === best,
    }),
  );
  return together(
    html.div(
      { className: "dialog-bar" },
      select(choices, {
        id: "sweep-setting",
        "aria-label": say("sweep.setting"),
        value: name,
        onChange: choose("setting"),
      }),
      select(
        [
          ["input", say("sweep.boundary")],
          ["transformed", say("panels.titles.transformed-space")],
        ],
        {
          id: "sweep-view",
          "aria-label": say("sweep.pictures"),
          value: view,
          onChange: choose("view"),
        },
      ),
      h(BatchStatus, { name: "sweep", batch, ending, rows }),
    ),
    html.div({ id: "sweep-strip", className: "strip" }, ...tiles),
    html.div({ id: "sweep-plots" }, html.div({ id: "sweep-chart", className: "graph" })),
  );
}

/**
 * One run's picture and figure, on a button that opens it.
 * @param {{batch: Batch, index: number, title: string, input: boolean, best: boolean}} properties
 */
function Tile({ batch, index, title, input, best }) {
  const [run, result] = [batch.runs[index], batch.results[index]];
  const scene = React.useMemo(
    () => result && run.data && new Scene(run.data, result.state, { effort: 1.5 }),
    [result],
  );
  const paint = (/** @type {Panel} */ panel) => {
    if (!scene) return;
    const look = { resting: false, flowTime: 1, overlay: "none", heldout: !input, folds: !input };
    panel.painter = input ? paintInputSpace : paintThumbnail;
    panel.show(scene, input ? scene.box : transformedBox(scene, panel.camera), look);
  };
  const waiting = batch.cancelled
    ? "cancelled"
    : batch.training.includes(run)
      ? "training"
      : "waiting";
  const note = !result
    ? say(`sweep.${waiting}`)
    : run.diverged
      ? say("sweep.diverged")
      : figureOf(result, input);
  return html.button(
    { className: `${scene ? "done" : ""} ${best ? "best" : ""}`, onClick: () => openRun(run) },
    h(Picture, { paint }),
    html.strong({}, title),
    html.small({}, note),
  );
}

/**
 * @param {Frame} frame
 * @param {boolean} input whether its picture is of the input space
 */
function figureOf({ folded, test_accuracy, residual }, input) {
  const figure =
    folded === null || input
      ? say("sweep.held_out", { accuracy: percent(test_accuracy) })
      : say("sweep.folded", { share: percent(folded) });
  return residual > config.residualLimit ? say("sweep.unsolved", { figure }) : figure;
}
