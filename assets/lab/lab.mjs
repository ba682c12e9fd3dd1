/** The Lab's state: six experiments, of which one is on show and at most one is running. */

import { chooseTable } from "../data/table-dialog.mjs";
import { Refusal } from "../run/api.mjs";
import { keep, kept } from "../run/storage.mjs";
import { changed } from "../run/store.mjs";
import { announce } from "../shell/dom.mjs";
import { download } from "../shell/download.mjs";
import { notify, reply } from "../shell/notices.mjs";
import { say } from "../words.mjs";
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
    await trial.run().catch((error) => complain("lab.stopped", error));
    if (trial.finished)
      announce(say("lab.done", { experiment: experiments[trial.experiment].title }));
  }

  async download() {
    const { trial } = this;
    try {
      download(`vfnn-${trial.experiment}.csv`, new Blob([await trial.csv()], { type: "text/csv" }));
    } catch (error) {
      complain("lab.no_csv", error);
    }
  }

  async chooseTable() {
    const picked = await chooseTable();
    try {
      const choice = await identified(picked);
      await this.trials.of(this.chosen, choice).figure(false); // the Lab may refuse it
      this.#take(choice);
    } catch (error) {
      complain("lab.not_taken", error, picked.table.name);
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
    const which = name === choice.table?.name ? say("lab.as_before", { name }) : name;
    reply(aside ? say("lab.kept", { table: which }) : "", {
      tone: "note",
      action: [say("lab.go_back"), () => this.#take(before)],
    });
  }

  /** Brings the notices up to date; call it after each change. */
  report() {
    const { trial, trials } = this;
    notify("table", trial.generated ? "" : trials.choice.notes.join(" "), { tone: "note" });
    notify("again", trial.earlier ? say("lab.earlier") : "", {
      tone: "note",
      action: [say("lab.bring_back"), () => trial.revert()],
    });
    const table = say("lab.table_unkept");
    const results = say("lab.results_unkept");
    const unkept = Object.values(trials.current).some(({ isKept }) => !isKept);
    notify("storage", unkept ? results : trials.tableIsKept ? "" : table);
  }
}

/**
 * @param {string} key
 * @param {unknown} error
 * @param {string} [name] of a table
 */
function complain(key, error, name) {
  const why = error instanceof Refusal ? error.message : say("lab.no_answer");
  reply(say(key, { name, why: why.replace(/^table\.\w+: /, "") }));
}
