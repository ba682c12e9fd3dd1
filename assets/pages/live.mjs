/** The panels that the playground and the lessons share, and their loop. */

import { Advisor } from "../advice/advisor.mjs";
import { warn } from "../advice/warnings.mjs";
import { UnitEditor } from "../gestures/unit-editor.mjs";
import { Units } from "../gestures/units.mjs";
import { page } from "../run/page.mjs";
import { flush, holding, subscribe } from "../run/store.mjs";
import { notify, reply } from "../shell/notices.mjs";
import { bindTerms } from "../shell/terms.mjs";
import { bindDescriptions } from "../stage/descriptions.mjs";
import { fetchStudies } from "../studies/opening.mjs";
import { tickWidgets } from "../widgets/frames.mjs";
import { showModes } from "../widgets/modes.mjs";
import { register } from "../widgets/react.mjs";

/** After a long gap, such as a hidden tab, the run goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;
/** While a clock runs, the figures follow it this often. */
const FIGURES_MS = 100;

/**
 * @param {Stage} stage
 * @param {{tick: (seconds: number) => void}[]} extras the page's own work on each frame
 * @param {import("../advice/advisor.mjs").Intended} intended
 */
export function animate(stage, extras, intended) {
  const { session } = stage;
  bindTerms();
  subscribe(() => showModes(session));
  subscribe(bindDescriptions(stage));
  const advisor = new Advisor(session, intended);
  subscribe(() => warn(session));
  subscribe(() => advisor.update());
  subscribe(fetchStudies);
  register({ UnitEditor, Units });
  session.addEventListener("replace", () => {
    reply(""); // it spoke of other runs
    notify("link", "");
    page.pointed = null;
  });
  page.session = session;

  let [previous, figuresDue] = [performance.now(), 0];
  /** @param {number} now */
  const frame = (now) => {
    requestAnimationFrame(frame);
    const seconds = Math.max(0, Math.min(LONGEST_FRAME_SECONDS, (now - previous) / 1000));
    previous = now;
    if (document.hidden) return;
    holding(() => {
      session.tick(seconds);
      const due = now > figuresDue || !(session.playing || session.display.flowing);
      if (due) {
        figuresDue = now + FIGURES_MS * stage.slowdown.factor;
        flush();
      }
      stage.draw(seconds, due);
      for (const extra of [advisor, ...extras]) extra.tick(seconds);
      tickWidgets(seconds);
    });
  };
  frame(previous);
}
