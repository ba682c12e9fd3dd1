/** The Lab: five experiments, of which one is on show and at most one is running. */

import { config } from "../config.mjs";
import { chooseTable } from "../data/chooser.mjs";
import { download } from "../export/download.mjs";
import { bindChart } from "../lab/chart.mjs";
import { showState } from "../lab/toolbar.mjs";
import { Trial } from "../lab/trial.mjs";
import { Refusal } from "../run/api.mjs";
import { announce, find, make, onAction } from "../shell/dom.mjs";
import { notify, reply } from "../shell/notices.mjs";

/** @type {Record<string, {title: string, views: Record<string, string>, onTable: boolean}>} */
const experiments = /** @type {any} */ (config).experiments;
const names = Object.keys(experiments);
const trials = Object.fromEntries(names.map((name) => [name, new Trial(name)]));
let chosen = names[0];
let tableNotes = "";

const shown = () => trials[chosen];
const refreshChart = bindChart(shown, () => showState(shown(), trials));

function update() {
  showState(shown(), trials);
  refreshChart();
}

/** @param {string} name */
function choose(name) {
  chosen = name;
  const { title, views, onTable } = experiments[name];
  shown().view ||= Object.keys(views)[0] ?? "";
  const buttons = Object.entries(views).map(([value, label]) => {
    const onclick = () => {
      shown().view = value;
      update();
    };
    return make("button", { value, onclick }, label);
  });
  find("#lab-views").replaceChildren(...buttons);
  find("#lab-table").hidden = !onTable;
  find("#lab-figure").ariaLabel = `${title}: the figure. The text below it sums it up.`;
  notify("table", onTable ? tableNotes : "", { tone: "note" });
  update();
}

/**
 * @param {string} opening
 * @param {unknown} error
 */
function complain(opening, error) {
  const why = error instanceof Refusal ? error.message : "the server does not answer";
  reply(`${opening}: ${why.replace(/^table\.\w+: /, "")}.`);
}

onAction("experiment", (button) => {
  choose(button.getAttribute("value") ?? names[0]);
  history.replaceState(null, "", `?experiment=${chosen}`);
});

onAction("run", async () => {
  const trial = shown();
  const wasRunning = trial.running;
  for (const each of Object.values(trials)) each.cancel();
  if (wasRunning) return update();
  await trial.run(update).catch((error) => complain("The experiment stopped", error));
  if (trial.finished) announce(`${experiments[trial.experiment].title} is done.`);
});

onAction("lab-csv", async () => {
  const trial = shown();
  try {
    download(`vfnn-${trial.experiment}.csv`, new Blob([await trial.csv()], { type: "text/csv" }));
  } catch (error) {
    complain("No CSV was made", error);
  }
});

onAction("lab-table", async () => {
  const picked = await chooseTable({ allColumns: true });
  if (!picked) return;
  const table = { name: picked.name, columns: picked.features.length, y: picked.y, X: picked.X };
  const fresh = names.filter((name) => experiments[name].onTable).map((n) => new Trial(n, table));
  try {
    await fresh[0].figure(false); // a table that the Lab refuses costs no results
  } catch (error) {
    return complain(`${picked.name} was not taken`, error);
  }
  reply("");
  for (const trial of fresh) {
    trials[trial.experiment].cancel();
    trials[trial.experiment] = trial;
  }
  tableNotes = picked.notes.join(" ");
  choose(chosen);
});

document.title = `Lab · ${document.title}`;
const asked = new URLSearchParams(location.search).get("experiment") ?? "";
choose(names.includes(asked) ? asked : names[0]);
