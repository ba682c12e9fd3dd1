/** Trains the run on screen again for nine values of one setting, and shows them side by side. */

import { plotSweep } from "../charts/sweep-chart.mjs";
import { curveColors, plotCurves } from "../charts/sweep-curves.mjs";
import { config, highest, matters } from "../config.mjs";
import { paintInputSpace } from "../draw/input-space.mjs";
import { Scene } from "../draw/scene.mjs";
import { theme } from "../draw/theme.mjs";
import { paintThumbnail, transformedBox } from "../draw/transformed-space.mjs";
import { page } from "../run/page.mjs";
import { Run } from "../run/run.mjs";
import { toPlayground } from "../shell/address.mjs";
import { dataName, equation, heldOutScore, percent } from "../shell/format.mjs";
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
import { judgeOf, summary, valuesOf, variations } from "./variations.mjs";

/** @import { Batch } from "../run/batch.mjs" */

const REPLOT_MS = 500;

/** @param {Run} run */
function openRun(run) {
  if (page.step) return "alone" in config || toPlayground(run); // a package has no playground
  openDialog("");
  page.session?.load([new Run(run.settings)], run.settings.stop);
}

export function Sweep() {
  const batch = useBatch(variations);
  const { setting: name, view } = useDerived(() => page.sweep);
  const shown = useSession(({ settings, comparing, runs, run }) => ({
    choices: Object.values(config.settings)
      .filter(({ name, sweep }) => sweep.length && matters(name, settings))
      .map(
        ({ name, label, symbol }) =>
          /** @type {[string, string]} */ ([
            name,
            name === "samples" ? say("sweep.learning_curve") : `${label} ${symbol}`,
          ]),
      ),
    values: valuesOf(settings),
    judge: judgeOf(settings),
    high: highest(name, settings),
    ending: say(run.solved ? "sweep.solved" : comparing ? "sweep.done_for" : "sweep.done", {
      runs: batch.runs.length,
      epochs: batch.runs[0].settings.stop,
      data: dataName(settings),
      run: letter(runs.indexOf(run)),
    }),
  }));
  const { choices, values, judge, high, ending } = /** @type {NonNullable<typeof shown>} */ (shown);
  const setting = { ...config.settings[name], sweep: values };
  const repeats = values.map((_, index) =>
    batch.results.flatMap((frame, i) =>
      frame && i % values.length === index && !batch.runs[i].diverged ? frame : [],
    ),
  );
  const results = repeats.map((frames) => summary(frames, judge));
  // A value at which any run diverges is not the best. A generator's loss does not depend on its steps.
  const losses = results.map((frame, i) =>
    frame && repeats[i].length * values.length === batch.runs.length
      ? (frame.vote ?? frame.test_loss)
      : Infinity,
  );
  // More points are no choice to make, so a learning curve has no best value.
  const best =
    batch.finished && name !== "samples" && Math.min(...losses) < Infinity
      ? losses.indexOf(Math.min(...losses))
      : -1;

  const titles = values.map((value, index) => {
    const [title, { lr }] = [equation(setting, value), batch.runs[index].settings];
    return name === "optimizer" ? say("sweep.with_rate", { value: title, rate: lr }) : title;
  });
  const plotted = useRef({ batch, done: -1, time: -Infinity, theme: theme() });
  const done = batch.results.filter(Boolean).length;
  useFrames(() => {
    const last = plotted.current;
    const same = last.batch === batch && last.done === done && last.theme === theme();
    if (same || (batch.training.length && performance.now() < last.time + REPLOT_MS)) return;
    plotted.current = { batch, done, time: performance.now(), theme: theme() };
    if (setting.curves) plotCurves(titles, batch.results.slice(0, values.length));
    plotSweep(setting, { results, repeats, best }, batch.runs[0].settings, (i) =>
      openRun(batch.runs[i]),
    );
  });

  const rows = () =>
    batch.runs.map((run, i) => ({
      [name]: run.settings[name],
      seed: run.settings.seed,
      fold: run.fold || null,
      ...figuresOf(run, batch.results[i]),
    }));
  const menu = (
    /** @type {"setting" | "view" | "judge"} */ part,
    /** @type {string} */ label,
    /** @type {string} */ value,
    /** @type {[string, string][]} */ options,
  ) => {
    const onChange = act((_, menu) =>
      choose({ [part]: menu.value, ...(part === "setting" && { range: undefined }) }),
    );
    return select(options, { id: `sweep-${part}`, "aria-label": label, value, onChange });
  };
  const tiles = values.map((_, index) =>
    h(Tile, {
      batch,
      index,
      title: titles[index],
      color: setting.curves ? curveColors()[index % 10] : "",
      figures: results[index],
      input: view === "input",
      best: index === best,
    }),
  );
  const counts = { seeds: config.sweepSeeds, folds: config.folds };
  return together(
    html.div(
      { className: "dialog-bar" },
      menu("setting", say("sweep.setting"), name, choices),
      !setting.choices.length &&
        h(Range, { key: `${name} ${values}`, setting: { ...setting, high } }),
      menu(
        "judge",
        say("sweep.judge"),
        judge,
        ["once", "seeds", "folds"].map((each) => [each, say(`sweep.judges.${each}`, counts)]),
      ),
      !batch.runs[0].samples &&
        menu("view", say("sweep.pictures"), view, [
          ["input", say("sweep.boundary")],
          ["transformed", say("panels.titles.transformed-space")],
        ]),
      h(BatchStatus, { name: "sweep", batch, ending, rows }),
    ),
    html.div(
      {
        id: "sweep-strip",
        className: "strip",
        style: /** @type {{}} */ ({ "--tiles": tiles.length }),
      },
      ...tiles,
    ),
    html.div(
      { className: "sweep-charts" },
      setting.curves &&
        html.div(
          { id: "sweep-curves", role: "img", "aria-label": say("sweep.curves") },
          html.div({ className: "graph" }),
        ),
      html.div({ id: "sweep-plots" }, html.div({ id: "sweep-chart", className: "graph" })),
    ),
    judge !== "once" && html.p({ className: "help" }, say(`sweep.bands.${judge}`, counts)),
  );
}

/** @param {Partial<typeof page.sweep>} changes */
const choose = (changes) => Object.assign(page, { sweep: { ...page.sweep, ...changes } });

/** @param {{setting: Setting}} properties */
function Range({ setting: { name, sweep, low, high, whole, expected: usual } }) {
  const expected = high < config.settings[name].high ? say("sweep.up_to", { low, high }) : usual;
  const ends = [sweep[0], sweep[sweep.length - 1]];
  const box = (/** @type {number} */ index, /** @type {string} */ label) => {
    const enter = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
      const [from, to] = ends.with(index, input.valueAsNumber);
      const allowed = (/** @type {number} */ value) =>
        (ends.includes(value) || (low <= value && value <= high)) && !(whole && value % 1);
      const valid = from < to && allowed(from) && allowed(to);
      input.setCustomValidity(valid ? "" : say("sweep.bad_range", { expected }));
      if (input.reportValidity() && input.valueAsNumber !== ends[index])
        choose({ range: [from, to] });
    };
    const onKeyDown = (/** @type {import("react").KeyboardEvent<HTMLInputElement>} */ event) =>
      event.key === "Enter" && enter(event);
    const onBlur = (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
      event.currentTarget.validity.valid && enter(event);
    return html.label(
      { className: "range" },
      label,
      html.input({
        type: "number",
        step: "any",
        defaultValue: ends[index],
        onKeyDown,
        onBlur,
        onInput: ({ currentTarget }) => currentTarget.setCustomValidity(""),
      }),
    );
  };
  return together(box(0, say("sweep.from")), box(1, say("sweep.to")));
}

/**
 * One run's picture and figure, on a button that opens it.
 * @param {{batch: Batch, index: number, title: string, color: string, figures: Frame | null, input: boolean, best: boolean}} properties
 */
function Tile({ batch, index, title, color, figures, input, best }) {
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
      : figureOf(figures ?? result, input);
  return html.button(
    {
      className: `${scene ? "done" : ""} ${best ? "best" : ""}`,
      title: "alone" in config ? undefined : say("sweep.open"),
      onClick: () => openRun(run),
    },
    h(Picture, { paint }),
    html.strong({ style: color ? { borderTop: `3px solid ${color}` } : undefined }, title),
    html.small({}, note),
  );
}

/**
 * @param {Frame} frame
 * @param {boolean} input whether its picture is of the input space
 */
function figureOf(frame, input) {
  const { folded, residual } = frame;
  const figure =
    folded === null || input || typeof frame.test_error === "number"
      ? say("sweep.held_out", { score: heldOutScore(frame) })
      : say("sweep.folded", { share: percent(folded) });
  return residual > config.residualLimit ? say("sweep.unsolved", { figure }) : figure;
}
