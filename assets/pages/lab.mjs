/** The Lab: six experiments, of which one is on show and at most one is running. */

import { chooseTable } from "../data/table-dialog.mjs";
import { download } from "../export/download.mjs";
import { bindChart } from "../lab/chart.mjs";
import { showState } from "../lab/toolbar.mjs";
import { experiments, identified, Trials } from "../lab/trials.mjs";
import { Refusal } from "../run/api.mjs";
import { keep, kept } from "../run/storage.mjs";
import { announce, find, make, onAction } from "../shell/dom.mjs";
import { notify, reply } from "../shell/notices.mjs";

const names = Object.keys(experiments);
const trials = new Trials();
let chosen = names[0];

const shown = () => trials.of(chosen);
const refreshChart = bindChart(shown, () => showState(shown(), trials.current));

function update() {
  const trial = shown();
  showState(trial, trials.current);
  refreshChart();
  const revert = () => {
    shown().revert();
    update();
  };
  notify("again", trial.earlier ? "The earlier results are kept until this run is done." : "", {
    tone: "note",
    action: ["Bring them back", revert],
  });
  notify("storage", storageWarning());
}

function storageWarning() {
  if (Object.values(trials.current).some(({ isKept }) => !isKept))
    return "This tab cannot store the results. Download the CSV before you leave the page.";
  if (trials.tableIsKept) return "";
  return "This tab cannot store the table. If you leave the page, you will have to choose it again.";
}

/** @param {import("../lab/trials.mjs").Choice} choice */
function takeTable(choice) {
  const [before, left] = [trials.choice, Object.values(trials.current)];
  trials.choose(choice);
  const aside = left.find((trial) => trial.results.length && trial !== trials.of(trial.experiment));
  const name = aside?.table?.name ?? before.id;
  reply(aside ? `The results on ${name} are kept, and return with that table.` : "", {
    tone: "note",
    action: ["Go back to it", () => takeTable(before)],
  });
  choose(chosen);
}

/** @param {string} name */
function choose(name) {
  chosen = name;
  keep("lab-experiment", name);
  const { title, views, onTable, onGenerated } = experiments[name];
  const { generated } = shown();
  shown().view ||= Object.keys(views)[0] ?? "";
  const buttons = Object.entries(views).map(([value, label]) => {
    const onclick = () => {
      shown().view = value;
      update();
    };
    return make("button", { value, onclick }, label);
  });
  find("#lab-views").replaceChildren(...buttons);
  find("#lab-table").hidden = generated;
  find("#lab-sources").hidden = !(onTable && onGenerated);
  find("#lab-figure").ariaLabel = `${title}: the figure. The text below it sums it up.`;
  notify("table", generated ? "" : trials.choice.notes.join(" "), { tone: "note" });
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

onAction("lab-source", (button) => {
  trials.choose(trials.choice, button.getAttribute("value") === "generated");
  choose(chosen);
});

onAction("run", async () => {
  const trial = shown();
  const wasRunning = trial.running;
  for (const each of Object.values(trials.current)) each.cancel();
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
  const picked = await chooseTable();
  try {
    const choice = await identified(picked);
    await trials.of(chosen, choice).figure(false); // the Lab may refuse it
    takeTable(choice);
  } catch (error) {
    complain(`${picked.table.name} was not taken`, error);
  }
});

// Back may revive this page as it was left, though a later visit has stored more since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.title = `Lab · ${document.title}`;
const asked = new URLSearchParams(location.search).get("experiment") ?? kept("lab-experiment");
choose(names.includes(asked) ? asked : names[0]);
