/** The strip under the panels: the chart's heading, early stopping, and the figures of the epoch on screen. */

import { askPatiently, pack } from "../run/api.mjs";
import { offered, page } from "../run/page.mjs";
import { fourDigits, percent, READOUTS } from "../shell/format.mjs";
import { OFFLINE } from "../shell/notices.mjs";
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
  const labels = { "aria-label": "Progress", "aria-busy": busy, "data-control": "chart" };
  const className = enlarged ? "progress enlarged" : "progress";
  return html.section({ className, hidden, ...labels }, children);
}

/** @param {{choices: [string, string][]}} properties */
export function ChartMenu({ choices }) {
  const { value = "loss", canFold = true } =
    useSession(({ display, canFold }) => ({ value: display.chart, canFold })) ?? {};
  const onChange = act(({ display }, menu) => {
    display.chart = menu.value;
  });
  const possible = choices.filter(([name]) => canFold || name !== "folded");
  return together(
    select(possible, { id: "chart-metric", "aria-label": "Chart", value, onChange }),
    h(Enlarge, { name: "chart", label: "Enlarge the chart" }),
  );
}

/** @param {{name: string, label: string, meaning: string}} properties */
export function Readout({ name, label, meaning }) {
  const hidden = useDerived(() => !offered("readouts", name));
  const [a, b] =
    useSession(({ frames, run }) =>
      frames.map((frame) => (frame && run.hasPoints ? READOUTS[name](frame) : "…")),
    ) ?? [];
  return html.div(
    { className: name, hidden },
    html.dt({ className: "label", ...term(meaning) }, label),
    html.dd({}, html.span({ "data-testid": name }, a)),
    html.dd({ className: "second" }, html.span({ "data-testid": `${name}-b` }, b)),
  );
}

/** @typedef {{accuracy: number, loss: number, points: number}} Score */

/** Buttons that go to the lowest held-out loss, and the final test that follows. */
export function Stopping() {
  /** A final test belongs to the states that it was asked for, and shows only while they do. */
  const [test, setTest] = useState({ states: /** @type {unknown[]} */ ([]), text: "" });
  /** By final draw, the states that have been scored on it. */
  const looks = useRef(/** @type {Map<string, Set<string>>} */ (new Map()));
  const shown = useSession(({ runs, frames, loading, playing, settings }) => ({
    best: runs.map((run) => (loading ? null : run.bestEpoch)),
    own: Boolean(settings.own),
    waiting: playing || loading,
    tested:
      frames.length === test.states.length && frames.every((f, i) => f?.state === test.states[i]),
    hidden: !offered("tools", "early-stopping"),
  }));
  if (!shown) return null;
  const { best, own, waiting, tested, hidden } = shown;

  const finalTest = async (/** @type {Session} */ { runs, frames, epoch }) => {
    const states = frames.flatMap((frame) => frame?.state ?? []);
    const say = (/** @type {string} */ text) =>
      setTest((latest) => (latest.states === states ? { states, text } : latest));
    setTest({ states, text: "" });
    const scores = await Promise.all(
      runs.map((run, i) => {
        const checkpoint = { epoch, state: pack(states[i]) };
        const body = JSON.stringify({ settings: run.settingsAt(epoch), checkpoint });
        return askPatiently("final", body, () => say(OFFLINE));
      }),
    );
    const draw = `${runs[0].data?.points.subarray(-2)}`;
    const earlier = (looks.current.get(draw) ?? new Set()).add(`${states.map(pack)}`);
    looks.current.set(draw, earlier);
    say(verdict(epoch, scores, earlier.size));
  };

  const stops = best.map((epoch, i) =>
    textButton(best.length > 1 ? `${"AB"[i]}: stop at ${epoch}` : `Stop early, at ${epoch}`, {
      title: "Go to the lowest held-out loss",
      "data-action": "stop-early",
      hidden: epoch === null,
      onClick: act((session) => session.goTo(epoch ?? 0)),
    }),
  );
  const final = textButton("Final test", {
    key: "final",
    className: waiting ? "text-button waiting" : "text-button",
    title: own ? "Your own data has no unused points" : "Score this epoch on unused points",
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
  const results = scores.map(
    ({ accuracy, loss }, i) =>
      `${scores.length > 1 ? `${"AB"[i]} has ` : ""}${percent(accuracy)} right, loss ${fourDigits(loss)}`,
  );
  const caution = looks > 1 ? ` That is ${looks} looks: choose by them, and they flatter too.` : "";
  return `Final test at epoch ${epoch}, on ${scores[0].points} unused points: ${results.join("; ")}.${caution}`;
}
