/** The Lab's state: six experiments, of which one is on show and at most one is running. */

import { chooseTable } from "../data/table-dialog.mjs";
import { download } from "../export/download.mjs";
import { Refusal } from "../run/api.mjs";
import { keep, kept } from "../run/storage.mjs";
import { changed } from "../run/store.mjs";
import { announce } from "../shell/dom.mjs";
import { notify, reply } from "../shell/notices.mjs";
import { experiments, identified, Trials } from "./trials.mjs";

const names = Object.keys(experiments);

export class Lab {
  trials = new Trials();
  chosen = names[0];
  /** @type {(Figure & {table: string | null}) | null} The latest that the server has drawn. */
  figure = null;

  constructor() {
    const asked = new URLSearchParams(location.search).get("experiment") ?? kept("lab-experiment");
    if (names.includes(asked)) this.chosen = asked;
    keep("lab-experiment", this.chosen);
  }

  /** The one on show. */
  get trial() {
    return this.trials.of(this.chosen);
  }

  /** @param {string} name */
  choose(name) {
    this.chosen = name;
    keep("lab-experiment", name);
    history.replaceState(null, "", `?experiment=${name}`);
    changed();
  }

  /** @param {string} view */
  look(view) {
    this.trial.view = view;
    changed();
  }

  /** @param {boolean} generated */
  useGenerated(generated) {
    this.trials.choose(this.trials.choice, generated);
  }

  async toggle() {
    const { trial } = this;
    const wasRunning = trial.running;
    for (const each of Object.values(this.trials.current)) each.cancel();
    if (wasRunning) return;
    await trial.run().catch((error) => complain("The experiment stopped", error));
    if (trial.finished) announce(`${experiments[trial.experiment].title} is done.`);
  }

  async download() {
    const { trial } = this;
    try {
      download(`vfnn-${trial.experiment}.csv`, new Blob([await trial.csv()], { type: "text/csv" }));
    } catch (error) {
      complain("No CSV was made", error);
    }
  }

  async chooseTable() {
    const picked = await chooseTable();
    try {
      const choice = await identified(picked);
      await this.trials.of(this.chosen, choice).figure(false); // the Lab may refuse it
      this.#take(choice);
    } catch (error) {
      complain(`${picked.table.name} was not taken`, error);
    }
  }

  /** @param {import("./trials.mjs").Choice} choice */
  #take(choice) {
    const { trials } = this;
    const [before, left] = [trials.choice, Object.values(trials.current)];
    trials.choose(choice);
    const aside = left.find(
      (trial) => trial.results.length && trial !== trials.of(trial.experiment),
    );
    const name = aside?.table?.name ?? before.id;
    const which = name === choice.table?.name ? `${name} as you chose it before` : name;
    reply(aside ? `The results on ${which} are kept, and return with that table.` : "", {
      tone: "note",
      action: ["Go back to it", () => this.#take(before)],
    });
  }

  /** Brings the notices up to date; call it after each change. */
  report() {
    const { trial, trials } = this;
    notify("table", trial.generated ? "" : trials.choice.notes.join(" "), { tone: "note" });
    notify("again", trial.earlier ? "The earlier results are kept until this run is done." : "", {
      tone: "note",
      action: ["Bring them back", () => trial.revert()],
    });
    const table =
      "This tab cannot store the table. If you leave the page, you will have to choose it again.";
    const results =
      "This tab cannot store the results. Download the CSV before you leave the page.";
    const unkept = Object.values(trials.current).some(({ isKept }) => !isKept);
    notify("storage", unkept ? results : trials.tableIsKept ? "" : table);
  }
}

/**
 * @param {string} opening
 * @param {unknown} error
 */
function complain(opening, error) {
  const why = error instanceof Refusal ? error.message : "the server does not answer";
  reply(`${opening}: ${why.replace(/^table\.\w+: /, "")}.`);
}
