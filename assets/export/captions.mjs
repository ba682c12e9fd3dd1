/** What an exported picture says of itself, since it travels without the page. */

import { config, liveChanges } from "../config.mjs";
import { theme } from "../draw/theme.mjs";
import { page } from "../run/page.mjs";
import { find, findAll } from "../shell/dom.mjs";
import { equation, fourDigits, heldOutScore, percent, trainingScore } from "../shell/format.mjs";
import { say } from "../words.mjs";

/** @typedef {{text: string, marker?: HTMLImageElement, glyph?: string, color?: string}} Phrase */

/** @type {Record<string, [string, "ink" | "muted" | "accent" | "fold" | "stream" | "sink"]>} By swatch. */
const GLYPHS = {
  flipped: ["◎", "ink"],
  start: ["○", "muted"],
  hollow: ["○", "muted"],
  boundary: ["—", "ink"],
  fit: ["—", "ink"],
  truth: ["- -", "sink"],
  folded: ["▨", "fold"],
  gradient: ["▮", "fold"],
  center: ["○", "accent"],
  vector: ["→", "accent"],
  source: ["←→", "accent"],
  sink: ["→←", "accent"],
  vortex: ["↺", "accent"],
  arrow: ["→", "muted"],
  flowline: ["—", "stream"],
  positive: ["—", "accent"],
  negative: ["- -", "stream"],
};

/**
 * The keys that the page shows for these panels. The third has the marks of the first, unless it is the landscape.
 * @param {number[]} shown
 * @returns {Phrase[]}
 */
export function legendOf(shown) {
  const columns = shown.filter((column) => column < 2 || !page.session?.showsLandscape);
  if (!columns.length) return [];
  const classes = findAll("#class-legend .key").map((key) => ({
    text: key.title,
    marker: /** @type {HTMLImageElement} */ (find("img", key)),
  }));
  const panels = [...new Set(columns.map((column) => findAll(".panel")[column % 2]))];
  const keys = panels.flatMap((panel) =>
    findAll(".legend > .key", panel).flatMap((key) => {
      const kind = find(".swatch", key).classList[1];
      const shown = getComputedStyle(key).display !== "none";
      if (!shown && (kind !== "boundary" || !document.documentElement.matches(".classify")))
        return [];
      const [glyph, color] = GLYPHS[kind];
      return { text: key.dataset.name ?? "", glyph, color: theme()[color] };
    }),
  );
  return [...classes, ...keys];
}

/**
 * A run's figures at an epoch, and what was changed on the way there.
 * @param {Run} run
 * @param {number} epoch
 */
export function storyOf({ history, segments, hasPoints }, epoch) {
  if (!hasPoints) return [say("picture.saved_model")];
  const frame = history.before(epoch);
  const scores = frame &&
    !frame.stale && [
      ...(frame.copies === null ? [say("picture.training", { score: trainingScore(frame) })] : []),
      say("picture.held_out", { score: heldOutScore(frame) }),
      say("picture.losses", {
        training: fourDigits(frame.train_loss),
        held_out: fourDigits(frame.test_loss),
      }),
      ...(frame.folded ? [say("sweep.folded", { share: percent(frame.folded) })] : []),
    ];
  const past = segments.filter(({ start }) => start <= epoch);
  const changes = past.flatMap((segment, i) => {
    const before = past[i - 1] ?? segment;
    const until = liveChanges(before, segment).map((name) =>
      say("picture.until", {
        setting: equation(config.settings[name], before[name]),
        epoch: segment.start,
      }),
    );
    return segment.state ? [...until, say("picture.edited", { epoch: segment.start })] : until;
  });
  return [...(scores || []), ...changes];
}
