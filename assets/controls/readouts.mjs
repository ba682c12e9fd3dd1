/** The figures of the keyframe on screen, and the legend of classes. */

import { markerUrl } from "../draw/markers.mjs";
import { theme } from "../draw/theme.mjs";
import { find, findAll, make, setText } from "../shell/dom.mjs";
import { fourDigits, percent } from "../shell/format.mjs";

/** @type {Record<string, (frame: Frame) => string>} */
export const READOUTS = {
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
  const [panels, progress] = [find(".panels"), find(".progress")];
  /** @type {{data?: Data | null, theme?: object}} */
  let legend = {};
  const update = () => {
    const frames = session.runs.map(({ data, history }) => data && history.before(session.epoch));
    setText(epoch, frames.every(Boolean) ? `${session.epoch}` : "…");
    frames.forEach((frame, index) => {
      for (const { text, cell } of cells[index])
        setText(cell, frame && session.run.hasPoints ? text(frame) : "…");
    });
    markBusy(panels, session.loading);
    markBusy(progress, !session.measured);
    const wait =
      session.target && !session.playing ? `Training to epoch ${session.target}…` : "Loading…";
    if (session.loading) panels.style.setProperty("--wait", `"${wait}"`);

    const [{ data }] = session.runs;
    if (legend.data !== data || legend.theme !== theme()) showClasses(data);
    legend = { data, theme: theme() };
  };
  session.addEventListener("change", update);
  return update;
}

/**
 * @param {HTMLElement} element
 * @param {boolean} busy
 */
function markBusy(element, busy) {
  if (element.getAttribute("aria-busy") !== `${busy}`) element.setAttribute("aria-busy", `${busy}`);
}

/** @param {Data | null} data */
function showClasses(data) {
  const names = data?.classes ?? [];
  const keys = names.flatMap((name, label) => {
    if (data?.training && !data.labels.includes(label)) return [];
    const marker = make("img", { src: markerUrl(label), alt: "" });
    const short = names.length > 2 && name === `class ${label}` ? `${label}` : name;
    return make("span", { className: "key", title: name }, marker, make("span", {}, short));
  });
  find("#class-legend").replaceChildren(...keys);
}
