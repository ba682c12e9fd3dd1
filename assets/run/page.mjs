/** The root of the state. */

import { context } from "../words.mjs";
import { observed } from "./store.mjs";

export const page = observed({
  /** @type {Session | null} Null until it has a run, and on a page without runs. */
  session: null,
  /** @type {Offer | null} What a lesson's step offers. The playground offers everything. */
  step: null,
  /** The panel that fills the page, or "chart". */
  enlarged: "",
  /** The further settings are open. */
  settings: false,
  /** The one panel that Compare shows where there is no room for more. */
  chosenPanel: "",
  /** @type {Part | null} Under the pointer or the keyboard's focus. */
  pointed: null,
  /** @type {Part | null} The unit whose weights are shown. */
  pinned: null,
  /** The dialog that is open over the page. */
  dialog: "",
  /** A lesson's figure waits for the reader's prediction. */
  withheld: false,
  /** The preset that was last opened. */
  preset: "",
  /** @type {Landscape | null} Once it has been shown. */
  landscape: null,
  /** The drawing tools are out. */
  drawing: false,
  /** The setting that a sweep varies, which panel its pictures show, how it scores a value, and the user's own range. */
  sweep: /** @type {{setting: string, view: string, judge?: string, range?: number[]}} */ ({
    setting: "l2",
    view: "input",
  }),
});

context.task = () => page.session?.run.settings.task ?? "";

/**
 * @typedef {object} Part Of one run's model.
 * @property {number} run
 * @property {number} [layer] of a unit: 0 for the inputs. A gaussian has none
 * @property {number} index
 * @property {number} [input] the weight from this unit of the layer before
 */

/**
 * @typedef {Record<"controls" | "panels" | "readouts" | "tools" | "handles", string[]> & {figure: string}} Offer
 *   See `components/lessons/format.py`.
 */

/**
 * Whether a part of the page is shown, as far as the link and the lesson decide that.
 * @param {"controls" | "panels" | "readouts" | "tools" | "handles"} kind
 * @param {string} name
 */
export function offered(kind, name) {
  const frame = page.session?.display.frame;
  if (kind === "controls" && frame?.hide.includes(name === "task" ? "dataset" : name)) return false;
  if (kind === "panels" && frame && !frame.panels.includes(name)) return false;
  return page.step?.[kind].includes(name) ?? true;
}
