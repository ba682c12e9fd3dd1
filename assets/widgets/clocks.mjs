/** The controls of the two clocks: the epoch, and the flow time. */

import { iconButton, range, term } from "./elements.mjs";
import { act, h, html, together, useSession } from "./react.mjs";

/** @param {{meaning: string, stepKey: boolean}} properties in a lesson, → turns the page */
export function Transport({ meaning, stepKey }) {
  const { playing, stuck, hidden } =
    useSession(({ playing, stuck, display }) => ({
      playing,
      stuck,
      hidden: display.frame.hide.includes("transport"),
    })) ?? {};
  return html.div(
    { className: "transport", hidden, "data-control": "transport" },
    iconButton("restart", "Restart", {
      title: "Restart, with the same seed",
      "data-action": "restart",
      onClick: act((session) => session.restart()),
    }),
    iconButton(playing ? "pause" : "play", playing ? "Pause" : "Play", {
      title: "Play or pause (Space)",
      "data-action": "play",
      disabled: stuck,
      onClick: act((session) => session.toggle()),
    }),
    iconButton("step", "Step", {
      title: `Train one epoch${stepKey ? " (→)" : ""}`,
      "data-action": "step",
      disabled: stuck,
      onClick: act((session) => session.step(1)),
    }),
    iconButton("dice", "New seed", {
      title: "New seed: other points, other weights",
      "data-action": "new-seed",
      onClick: act((session) => session.newSeed()),
    }),
    html.div(
      { className: "epoch" },
      html.span({ className: "label", ...term(meaning) }, "Epoch"),
      h(Epoch),
    ),
  );
}

function Epoch() {
  const epoch = useSession(({ frames, epoch }) => (frames.every(Boolean) ? epoch : "…"));
  return html.span({ id: "epoch", "data-testid": "epoch" }, epoch);
}

/** @param {{meaning: string}} properties */
export function FlowTime({ meaning }) {
  const { flow = 1, flowing } =
    useSession(({ display: { flow, flowing } }) => ({ flow: +flow.toFixed(2), flowing })) ?? {};
  const move = act(({ display }, input) =>
    Object.assign(display, { flowing: false, flow: input.valueAsNumber }),
  );
  const slider = { max: 1, step: 0.01, value: flow, onInput: move };
  return together(
    iconButton(flowing ? "pause" : "play", flowing ? "Hold the flow" : "Run the flow", {
      title: "Carry the points along their steps",
      "data-action": "flow",
      onClick: act(({ display }) => display.toggleFlow()),
    }),
    html.label({ htmlFor: "flow-time-input", ...term(meaning) }, "Flow time"),
    html.div(
      { id: "flow-time", className: "slot" },
      range(flow, { id: "flow-time-input", ...slider }),
    ),
    html.span({ id: "flow-time-value" }, flow.toFixed(2)),
  );
}
