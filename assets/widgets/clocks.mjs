/** The controls of the two clocks: the epoch, and the flow time. */

import { say } from "../words.mjs";
import { iconButton, range, term } from "./elements.mjs";
import { act, h, html, together, useSession } from "./react.mjs";

/** @param {{stepKey: boolean}} properties in a lesson, → turns the page */
export function Transport({ stepKey }) {
  const { playing, stuck, hidden } =
    useSession(({ playing, stuck, display }) => ({
      playing,
      stuck,
      hidden: display.frame.hide.includes("transport"),
    })) ?? {};
  return html.div(
    { className: "transport", hidden, "data-control": "transport" },
    iconButton("restart", say("toolbar.restart"), {
      title: say("toolbar.restart_hint"),
      "data-action": "restart",
      onClick: act((session) => session.restart()),
    }),
    iconButton(playing ? "pause" : "play", playing ? say("toolbar.pause") : say("toolbar.play"), {
      title: say("toolbar.play_hint"),
      "data-action": "play",
      disabled: stuck,
      onClick: act((session) => session.toggle()),
    }),
    iconButton("step", say("toolbar.step"), {
      title: say("toolbar.step_hint") + (stepKey ? " (→)" : ""),
      "data-action": "step",
      disabled: stuck,
      onClick: act((session) => session.step(1)),
    }),
    html.div(
      { className: "epoch" },
      html.span({ className: "label", ...term("epoch") }, say("toolbar.epoch")),
      h(Epoch),
    ),
  );
}

function Epoch() {
  const epoch = useSession(({ frames, epoch }) => (frames.every(Boolean) ? epoch : "…"));
  return html.span({ id: "epoch", "data-testid": "epoch" }, epoch);
}

/** @param {{id: string}} properties */
export function FlowTime({ id }) {
  const { flow = 1, flowing } =
    useSession(({ display: { flow, flowing } }) => ({ flow: +flow.toFixed(2), flowing })) ?? {};
  const move = act(({ display }, input) =>
    Object.assign(display, { flowing: false, flow: input.valueAsNumber }),
  );
  const slider = { max: 1, step: 0.01, value: flow, onInput: move };
  return together(
    iconButton(flowing ? "pause" : "play", flowing ? say("flow.hold") : say("flow.run"), {
      title: say("flow.hint"),
      "data-action": "flow",
      onClick: act(({ display }) => display.toggleFlow()),
    }),
    html.label({ htmlFor: `${id}-input`, ...term("flow") }, say("flow.label")),
    html.div({ id, className: "slot" }, range(flow, { id: `${id}-input`, ...slider })),
    html.span({ id: `${id}-value`, className: "flow-value" }, flow.toFixed(2)),
  );
}
