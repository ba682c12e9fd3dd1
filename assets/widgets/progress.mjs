/** The strip under the panels: the chart's heading, early stopping, and the figures of the epoch on screen. */

import { config, taskOf } from "../config.mjs";
import { askPatiently, pack } from "../run/api.mjs";
import { offered, page } from "../run/page.mjs";
import { fourDigits, READOUTS, scoreText } from "../shell/format.mjs";
import { letter, say, sentences } from "../words.mjs";
import { select, term, textButton } from "./elements.mjs";
import { Enlarge } from "./panels.mjs";
import { act, h, html, together, useDerived, useRef, useSession, useState } from "./react.mjs";

/** @import { ReactNode } from "react" */

/** @param {{children: ReactNode}} properties */
export function Progress({ children }) {
  const { hidden, enlarged, busy } = useDerived(() => ({
    hidden: page.step ? page.step.figure !== "run" : !offered("controls", "chart"),
    enlarged: page.enlarged === "chart",
    busy: page.session ? !(page.session.measured || page.session.leaping) : undefined,
  }));
  const labels = { "aria-label": say("chart.region"), "aria-busy": busy, "data-control": "chart" };
  const className = enlarged ? "progress enlarged" : "progress";
  return html.section({ className, hidden, ...labels }, children);
}

/** @param {{choices: string[]}} properties */
export function ChartMenu({ choices }) {
  const { value = "loss", possible = choices } =
    useSession(({ display, charts }) => ({ value: display.chart, possible: charts })) ?? {};
  const onChange = act(({ display }, menu) => {
    display.chart = menu.value;
  });
  return together(
    select(
      possible.map((name) => [name, say(`chart.names.${name}`)]),
      { id: "chart-metric", "aria-label": say("chart.label"), value, onChange },
    ),
    h(Enlarge, { name: "chart", label: say("chart.enlarge") }),
  );
}

/** What the chart's curve means, where that is not plain. Otherwise, how to rewind. */
export function ChartHint() {
  const why = useSession(({ display: { chart }, run }) =>
    chart === "gradients" || (run.samples && !page.withheld) ? say(`chart.why.${chart}`) : "",
  );
  return html.span(
    { className: why ? "label why" : "label hint" },
    why || say("chart.rewind_hint"),
  );
}

/** @param {{name: string}} properties */
export function Readout({ name }) {
  const [a, b] =
    useSession(({ frames, run, runs }) =>
      frames.map((frame, i) => {
        const { data } = runs[i];
        return frame && data && run.hasPoints ? READOUTS[name](frame, data) : "…";
      }),
    ) ?? [];
  const hidden = useDerived(() => {
    const settings = page.session?.settings ?? config.usual;
    const scored =
      name.endsWith("-loss") || taskOf(settings).scores.includes(name.replace("-", "_"));
    const applies = scored && !(settings.own && name === "noise");
    return !(applies && offered("readouts", name));
  });
  return html.div(
    { className: name, hidden },
    html.dt({ className: "label", ...term(name) }, say(`readouts.${name}`)),
    html.dd({}, html.span({ "data-testid": name }, a)),
    html.dd({ className: "second" }, html.span({ "data-testid": `${name}-b` }, b)),
  );
}

/** @typedef {{accuracy?: number, error?: number, vote?: number, loss: number, points: number}} Score */

/** Buttons that go to the lowest held-out loss, and the final test that follows. */
export function Stopping() {
  /** A final test belongs to the states that it was asked for, and shows only while they do. */
  const [test, setTest] = useState({ states: /** @type {unknown[]} */ ([]), text: "" });
  /** By final draw, the states that have been scored on it. */
  const looks = useRef(/** @type {Map<string, Set<string>>} */ (new Map()));
  const shown = useSession(({ runs, frames, loading, playing, settings }) => ({
    best: runs.map((run) => (loading ? null : run.bestEpoch)),
    own: Boolean(settings.own && !settings.own.reserved),
    waiting: playing || loading,
    tested:
      frames.length === test.states.length && frames.every((f, i) => f?.state === test.states[i]),
    hidden: !offered("tools", "early-stopping"),
  }));
  if (!shown) return null;
  const { best, own, waiting, tested, hidden } = shown;

  const finalTest = async (/** @type {Session} */ { runs, frames, epoch }) => {
    const states = frames.flatMap((frame) => frame?.state ?? []);
    const report = (/** @type {string} */ text) =>
      setTest((latest) => (latest.states === states ? { states, text } : latest));
    setTest({ states, text: say("stopping.testing") });
    const scores = await Promise.all(
      runs.map((run, i) => {
        const checkpoint = { epoch, state: pack(states[i]) };
        const body = JSON.stringify({ settings: run.settingsAt(epoch), checkpoint });
        return askPatiently("final", body, () => report(say("server.offline")));
      }),
    );
    const draw = `${runs[0].data?.points.subarray(-2)}`;
    const earlier = (looks.current.get(draw) ?? new Set()).add(`${states.map(pack)}`);
    looks.current.set(draw, earlier);
    report(verdict(epoch, scores, earlier.size));
  };

  const stops = best.map(
    (epoch, i) =>
      epoch !== null &&
      textButton(
        best.length > 1
          ? say("stopping.stop_run", { run: letter(i), epoch })
          : say("stopping.stop", { epoch }),
        {
          title: say("stopping.hint"),
          "data-action": "stop-early",
          onClick: act((session) => session.goTo(epoch)),
        },
      ),
  );
  const final = textButton(say("stopping.final"), {
    key: "final",
    className: waiting ? "text-button waiting" : "text-button",
    title: own ? say("stopping.no_points") : say("stopping.final_hint"),
    "data-action": "final-test",
    disabled: waiting || own,
    onClick: act(finalTest),
  });
  return together(
    html.div({ id: "stopping", hidden }, ...stops, final),
    html.p({ id: "final-score", role: "status" }, tested && test.text),
  );
}

/**
 * @param {number} epoch
 * @param {Score[]} scores one for each run
 * @param {number} looks how many models have been scored on these points
 */
function verdict(epoch, scores, looks) {
  const results = scores.map(({ loss, ...score }, i) =>
    say(scores.length > 1 ? "stopping.score_of" : "stopping.score", {
      run: letter(i),
      score: scoreText(score),
      loss: fourDigits(loss),
    }),
  );
  return sentences(
    say(page.session?.solved ? "stopping.solved" : "stopping.result", {
      epoch,
      points: scores[0].points,
      scores: results.join("; "),
    }),
    looks > 1 && say("stopping.looks", { looks }),
  );
}
