/** What an exported picture says of itself, since it travels without the page. */

import { config, liveChanges, matters, regularizers } from "../config.mjs";
import { theme } from "../draw/theme.mjs";
import { find, findAll } from "../shell/dom.mjs";
import { equation, percent } from "../shell/format.mjs";

/** @typedef {{text: string, marker?: HTMLImageElement, glyph?: string, color?: string}} Phrase */

/** @type {Record<string, [string, "ink" | "muted" | "accent" | "fold" | "stream"]>} By swatch. */
const GLYPHS = {
  flipped: ["◎", "ink"],
  hollow: ["○", "muted"],
  boundary: ["—", "ink"],
  folded: ["▨", "fold"],
  center: ["○", "accent"],
  vector: ["→", "accent"],
  source: ["←→", "accent"],
  sink: ["→←", "accent"],
  vortex: ["↺", "accent"],
  arrow: ["→", "muted"],
  flowline: ["—", "stream"],
  positive: ["—", "accent"],
  negative: ["—", "stream"],
};

/**
 * The keys that the page shows for these panels. The third has the marks of the first.
 * @param {number[]} columns
 * @returns {Phrase[]}
 */
export function legendOf(columns) {
  const classes = findAll("#class-legend .key").map((key) => ({
    text: key.title,
    marker: /** @type {HTMLImageElement} */ (find("img", key)),
  }));
  const panels = [...new Set(columns.map((column) => findAll(".panel")[column % 2]))];
  const keys = panels.flatMap((panel) =>
    findAll(".legend > .key", panel).flatMap((key) => {
      const kind = find(".swatch", key).classList[1];
      const shown = getComputedStyle(key).display !== "none" && key.ariaPressed !== "false";
      if (!shown && kind !== "boundary") return [];
      const [glyph, color] = GLYPHS[kind];
      return { text: key.textContent.split(":")[0], glyph, color: theme()[color] };
    }),
  );
  return [...classes, ...keys];
}

/**
 * A run's accuracies at an epoch, and what was changed on the way there.
 * @param {Run} run
 * @param {number} epoch
 */
export function storyOf({ history, segments, hasPoints }, epoch) {
  if (!hasPoints) return ["a saved model, without its points"];
  const frame = history.before(epoch);
  const scores = frame &&
    !frame.stale && [
      `training accuracy ${percent(frame.train_accuracy)}`,
      `held-out accuracy ${percent(frame.test_accuracy)}`,
    ];
  const past = segments.filter(({ start }) => start <= epoch);
  const changes = past.flatMap((segment, i) => {
    const before = past[i - 1] ?? segment;
    const until = liveChanges(before, segment).map(
      (name) => `${equation(config.settings[name], before[name])} until epoch ${segment.start}`,
    );
    return segment.state ? [...until, `set by hand at epoch ${segment.start}`] : until;
  });
  return [...(scores || []), ...changes];
}

/**
 * The data, the settings that the runs share, and both clocks.
 * @param {Session} session
 */
export function factsOf({ run, settings, differences, epoch, display }) {
  const quiet = [...regularizers(), "flip"]; // named only when they are on
  if (settings.knots > 1) quiet.push("knots", "change");
  if (settings.elements !== "push") quiet.push("elements");
  if (settings.integrator !== "euler") quiet.push("integrator");
  const named = Object.keys(config.settings).filter(
    (name) =>
      (config.settings[name].place === "toolbar" ||
        name === "l2" ||
        (quiet.includes(name) && settings[name])) &&
      matters(name, settings) &&
      !differences.includes(name),
  );
  const equations = (/** @type {string[]} */ names) =>
    names.map((name) => equation(config.settings[name], settings[name]));
  return [
    ...(run.hasPoints
      ? [settings.own?.name ?? settings.dataset, ...equations(named), `epoch ${epoch}`]
      : equations(named.filter((name) => config.settings[name].effect === "model"))),
    ...(display.flow < 1 ? [`flow time ${display.flow.toFixed(2)}`] : []),
  ];
}
