/** The figures of the keyframe on screen, and the legend of classes. */

import { markerUrl } from "../draw/markers.mjs";
import { theme } from "../draw/theme.mjs";
import { find, findAll, make, setText } from "../shell/dom.mjs";
import { fourDigits, percent } from "../shell/format.mjs";

/** @type {Record<string, (frame: Frame) => string>} */
const READOUTS = {
  "train-loss": (frame) => fourDigits(frame.train_loss),
  "test-loss": (frame) => fourDigits(frame.test_loss),
  "train-accuracy": (frame) => percent(frame.train_accuracy),
  "test-accuracy": (frame) => percent(frame.test_accuracy),
  // A fold that exists must not round to 0%.
  folded: ({ folded }) => (folded === null ? "–" : percent(folded && Math.max(folded, 0.001))),
};

/**
 * Returns the function that brings them up to date; call it on every frame.
 * @param {Session} session
 */
export function bindReadouts(session) {
  const epoch = find("#epoch");
  const cells = [0, 1].map((index) =>
    Object.entries(READOUTS).map(([name, text]) => ({
      text,
      cell: findAll(`.readouts .${name} dd > span`)[index],
    })),
  );
  let legend = "";
  const update = () => {
    setText(epoch, `${session.epoch}`);
    session.runs.forEach(({ history }, index) => {
      const frame = history.before(session.epoch);
      if (frame) for (const { text, cell } of cells[index]) setText(cell, text(frame));
    });

    const [{ data }] = session.runs;
    if (!data) return;
    const wanted = JSON.stringify([data.classes, theme().surface]);
    if (legend !== wanted) showClasses(data.classes);
    legend = wanted;
  };
  session.addEventListener("change", update);
  return update;
}

/** @param {string[]} names */
function showClasses(names) {
  const keys = names.map((name, label) => {
    const marker = make("img", { src: markerUrl(label), alt: "" });
    const short = names.length > 2 && name === `class ${label}` ? `${label}` : name;
    return make("span", { className: "key", title: name }, marker, make("span", {}, short));
  });
  find("#class-legend").replaceChildren(...keys);
}
