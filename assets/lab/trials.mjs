/** The tab's trials, one for each experiment and table, and the table that is chosen. */

import { config } from "../config.mjs";
import { ask } from "../run/api.mjs";
import { keep, kept } from "../run/storage.mjs";
import { changed } from "../run/store.mjs";
import { Trial } from "./trial.mjs";

/**
 * @typedef {object} Choice A table as it was chosen; see `components/api/uploads.py`.
 * @property {string} id the same for tables that hold the same, and only for those
 * @property {import("./trial.mjs").Table | null} table null is the usual one
 * @property {string[]} notes
 */

/**
 * See `components/lab/page.py`.
 * @type {{usualTable: string, revision: number,
 *   experiments: Record<string, {title: string, views: Record<string, string>,
 *     onTable: boolean, onGenerated: boolean}>}}
 */
const { experiments, usualTable, revision } = /** @type {any} */ (config);

export { experiments };

/** @type {Choice} */
const USUAL = { id: usualTable, table: null, notes: [] };

/**
 * A table from the dialog, named by all that it holds: other columns or another label make another.
 * @param {Omit<Choice, "id">} picked
 * @returns {Promise<Choice>}
 */
export async function identified(picked) {
  const query = new URLSearchParams({ bundled: usualTable.replaceAll(" ", "_"), plot: "all" });
  const { data } = await ask(`table?${query}`, "{}");
  const id = digest(picked.table);
  return id === digest({ ...data.table, name: picked.table?.name }) ? USUAL : { ...picked, id };
}

/**
 * FNV-1a, of 64 bits. `crypto.subtle` is absent from a page that is served over plain HTTP.
 * @param {unknown} value
 */
function digest(value) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify(value)))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

export class Trials {
  /** @type {Choice} */
  choice = kept("lab-table") ?? USUAL;
  /** Whether an experiment that can take either has generated data in place of the table. */
  generated = kept("lab-generated") ?? true;
  /** False if a reload would lose the chosen table. */
  tableIsKept = true;
  /** @type {Map<string, Trial>} */
  #all = new Map();

  /** Each experiment's, on the chosen table. */
  get current() {
    return Object.fromEntries(Object.keys(experiments).map((name) => [name, this.of(name)]));
  }

  /**
   * @param {string} experiment
   * @param {Choice} choice
   */
  of(experiment, choice = this.choice) {
    const { onTable, onGenerated } = experiments[experiment];
    const generated = !onTable || (onGenerated && this.generated);
    const { id, table } = generated ? USUAL : choice;
    const key = `lab-${revision}-${experiment}${generated ? "" : `-${id}`}`;
    const trial = this.#all.get(key) ?? new Trial(experiment, { table, generated }, key);
    trial.view ||= Object.keys(experiments[experiment].views)[0] ?? "";
    this.#all.set(key, trial);
    return trial;
  }

  /**
   * The results on the data before it stay, and show again when that is chosen.
   * @param {Choice} choice
   * @param {boolean} generated
   */
  choose(choice, generated = this.generated) {
    const before = Object.values(this.current);
    [this.choice, this.generated] = [choice, generated];
    keep("lab-generated", generated);
    this.tableIsKept = keep("lab-table", choice);
    for (const trial of before) if (trial !== this.of(trial.experiment)) trial.cancel();
    changed();
  }
}
