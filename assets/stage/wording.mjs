/** The panels' titles and captions, which follow the kind of model on screen. */

import { lifts } from "../model/layered.mjs";
import { find, setText } from "../shell/dom.mjs";

/** @type {Record<string, string>} By the value of `elements`. */
const CURRENTS = {
  push: "Gaussians add up to a current that carries the points.",
  source: "Sources spread the points and sinks gather them.",
  vortex: "Vortices only turn. Their exact flow keeps areas.",
  all: "Each gaussian pushes, spreads and turns at once.",
};

/** @param {Shape | Settings} field */
const changes = ({ knots, change }) => knots > 1 && change !== 0;

/**
 * The second panel's title and caption, then the third's.
 * @param {Data} data
 */
function wordsFor({ shape, classes, training }) {
  const many = classes.length > 2;
  const lines = many ? "Straight lines divide them." : "One straight line divides them.";
  const planes = many ? "Flat planes divide them." : "One flat plane divides them.";
  if ("gaussians" in shape) {
    const lifted = shape.dims === 3;
    const steady = lifted ? "The slice z = 0, where the data starts." : CURRENTS[shape.elements];
    const field = changes(shape)
      ? "It changes as you drag Flow time, and the points ride on it."
      : steady;
    return [
      "Vector field",
      field,
      "Transformed space",
      training ? `Where the points land. ${lifted ? planes : lines}` : "Where the grid lands.",
    ];
  }
  const network = ["Network", "Each line is a weight. Thicker means larger."];
  if (lifts(shape)) return [...network, "Transformed space", `The plane, lifted. ${planes}`];
  if (shape.sizes.slice(0, -1).some((size) => size !== 2)) {
    return [
      ...network,
      "Output",
      many
        ? "Each point is pulled to its likely classes."
        : "Each point, raised to its probability of class 1.",
    ];
  }
  const moved =
    shape.sizes.length > 2 ? "The plane after the hidden layers." : "Nothing moves the points.";
  return [...network, "Transformed space", `${moved} ${lines}`];
}

/**
 * Returns the function that brings them up to date; call it on every frame.
 * @param {Session} session
 */
export function bindWording(session) {
  const panels = [find("#vector-field"), find("#transformed-space")];
  const slots = panels.flatMap((panel) => [
    find("h2 > :last-child", panel),
    find(".caption", panel),
  ]);
  return () => {
    const words = session.runs.flatMap(({ data }) => (data ? [wordsFor(data)] : []));
    if (!words.length) return;
    slots.forEach((slot, i) => {
      setText(slot, [...new Set(words.map((each) => each[i]))].join(" | "));
    });
    const shown = session.run.hasPoints ? "The data, and the class" : "The class";
    setText(find("#input-space .caption"), `${shown} predicted at every spot.`);
    for (const panel of panels) {
      const label = `Enlarge ${find("h2 > :last-child", panel).textContent.toLowerCase()}`;
      const button = find('[data-action="expand"]', panel);
      if (button.title !== label) Object.assign(button, { title: label, ariaLabel: label });
    }
    const fields = session.runs.map((run) => run.settings).filter(({ model }) => model === "vfnn");
    const { classList } = document.documentElement;
    classList.toggle("no-field", fields.length === 0);
    classList.toggle("only-fields", fields.length === session.runs.length);
    classList.toggle("changing", fields.some(changes));
    for (const kind of ["push", "source", "vortex"])
      classList.toggle(
        `no-${kind}`,
        !fields.some(({ elements }) => [kind, "all"].includes(elements)),
      );
    classList.toggle("other-model", session.settings.model !== "vfnn");
  };
}
