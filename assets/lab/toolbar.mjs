/** The Lab's list of experiments, and the controls of the one on show. */

import { icon, textButton } from "../widgets/elements.mjs";
import { html, together, useDerived } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { experiments } from "./trials.mjs";

/** @import { ReactNode } from "react" */
/** @typedef {{lab: import("./lab.mjs").Lab}} Owner */

/** @param {Owner & {name: string, children: ReactNode}} properties */
export function Experiment({ lab, name, children }) {
  const { pressed, done } = useDerived(() => {
    const { results, jobs } = lab.trials.of(name);
    return { pressed: lab.chosen === name, done: results.length / (jobs || 1) };
  });
  const style = /** @type {{}} */ ({ "--done": done });
  const labels = { value: name, "aria-pressed": pressed, "data-action": "experiment" };
  return html.button({ style, onClick: () => lab.choose(name), ...labels }, children);
}

/** @param {Owner} properties */
export function LabToolbar({ lab }) {
  const { name, count, jobs, running, finished, failures, view, generated, table } = useDerived(
    () => {
      const { experiment, results, jobs, running, finished, failures, view, generated } = lab.trial;
      const [name, count, table] = [experiment, results.length, lab.figure?.table ?? ""];
      return { name, count, jobs, running, finished, failures, view, generated, table };
    },
  );
  const { views, onTable, onGenerated } = experiments[name];
  const [face, label] = running
    ? ["close", say("batch.cancel")]
    : finished
      ? ["restart", say("lab.again")]
      : ["play", count ? say("batch.continue") : say("lab.run")];
  const done = jobs ? say("lab.progress", { done: count, jobs }) : "…";
  const group = { className: "measures", role: "group" };
  const choice = (
    /** @type {string} */ text,
    /** @type {boolean} */ on,
    /** @type {() => void} */ onClick,
  ) => html.button({ "aria-pressed": on, onClick }, text);
  return html.div(
    { className: "toolbar" },
    textButton(together(icon(face), html.span({}, label)), {
      "data-action": "run",
      disabled: !jobs,
      onClick: () => lab.toggle(),
    }),
    html.div(
      { className: "lab-progress" },
      html.span({ id: "lab-count", className: "label" }, failures ? say("lab.reconnecting") : done),
      html.progress({
        id: "lab-progress",
        "aria-label": say("lab.fits"),
        max: jobs || 1,
        value: count,
      }),
    ),
    html.div(
      { id: "lab-views", "aria-label": say("lab.measure"), ...group },
      ...Object.entries(views).map(([value, text]) =>
        choice(text, value === view, () => lab.look(value)),
      ),
    ),
    html.div(
      {
        id: "lab-sources",
        "aria-label": say("lab.data"),
        hidden: !(onTable && onGenerated),
        ...group,
      },
      choice(say("lab.moons"), generated, () => lab.useGenerated(true)),
      choice(say("lab.a_table"), !generated, () => lab.useGenerated(false)),
    ),
    html.div(
      { id: "lab-table", hidden: generated },
      html.span({ id: "lab-table-name", title: table }, table),
      textButton(say("lab.choose"), {
        "data-action": "lab-table",
        onClick: () => lab.chooseTable(),
      }),
    ),
    textButton(say("lab.csv"), {
      "data-action": "lab-csv",
      disabled: !count,
      onClick: () => lab.download(),
    }),
  );
}

/** @param {Owner & {children: ReactNode}} properties the child is Plotly's element */
export function LabFigure({ lab, children }) {
  const { title, description, findings, untried } = useDerived(() => ({
    title: experiments[lab.chosen].title,
    description: lab.figure?.description,
    findings: lab.figure?.findings,
    untried: !lab.trial.running && !lab.trial.results.length,
  }));
  const label = say("lab.figure", { title });
  return together(
    html.p({ id: "lab-description", className: "description" }, description),
    html.div(
      { id: "lab-figure", className: "lab-figure", role: "img", "aria-label": label },
      children,
      html.p({ id: "lab-prompt", hidden: !untried }, say("lab.prompt")),
    ),
    html.p({ id: "lab-findings", className: "findings" }, findings),
  );
}
