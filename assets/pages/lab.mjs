/** Wires the Lab up. */

import { bindChart } from "../lab/chart.mjs";
import { Lab } from "../lab/lab.mjs";
import { Experiment, LabFigure, LabToolbar } from "../lab/toolbar.mjs";
import { subscribe } from "../run/store.mjs";
import { register } from "../widgets/react.mjs";
import { say } from "../words.mjs";

const lab = new Lab();
subscribe(() => lab.report());
subscribe(bindChart(lab));
register({ Experiment, LabFigure, LabToolbar }, { lab });

// Back may revive this page as it was left, though a later visit has stored more since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.title = `${say("header.links.lab")} · ${document.title}`;
