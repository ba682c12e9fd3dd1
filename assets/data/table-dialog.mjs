/** The dialog in which a table is chosen and previewed. The file is sent again for each choice. */

import { config } from "../config.mjs";
import { ask, Refusal } from "../run/api.mjs";
import { page } from "../run/page.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { select, textButton } from "../widgets/elements.mjs";
import { html, register, together, useEffect, useRef, useState } from "../widgets/react.mjs";
import { say } from "../words.mjs";

/** @import { DragEvent } from "react" */
/**
 * @typedef {object} Choices What the user has decided; see `components/api/uploads.py`.
 * @property {string} plot
 * @property {boolean} text
 * @property {boolean} gaps
 * @property {string} [sheet]
 * @property {string} [label]
 * @property {string} [task]
 * @property {string} [x]
 * @property {string} [y] empty for a curve
 * @property {number[]} [features]
 */
/** @typedef {{name: string, bundled?: string, file?: Promise<Blob>}} Source */
/** @typedef {{source?: Source, choices: Choices}} Request */

/** @type {Record<string, string>} How a table is first read, by the task on screen. */
const READINGS = { classify: "auto", regress: "numeric", generate: "generate" };

/** @type {(data: any) => void} */
let deliver = () => {};

/**
 * Resolves to the playground's `OwnData` or the Lab's table, once the user takes it.
 * @returns {Promise<any>}
 */
export function chooseTable() {
  page.dialog = "table";
  return new Promise((resolve) => {
    deliver = resolve;
  });
}

/** @param {{bundled: string[], allColumns: boolean}} properties the Lab takes all the columns */
function TableChooser({ bundled, allColumns }) {
  const first = { plot: allColumns ? "all" : "columns", text: true, gaps: true };
  const [request, setRequest] = useState(/** @type {Request} */ ({ choices: first }));
  const { reply, waiting } = useReading(request);
  const { columns = [], numeric = [], sheets = [], features = [], label = "" } = reply;
  const [{ source, choices }, input] = [
    request,
    useRef(/** @type {HTMLInputElement | null} */ (null)),
  ];
  const { plot, text, gaps } = choices;

  const start = (/** @type {Source} */ source) =>
    setRequest({ source, choices: { plot, text, gaps } });
  const take = (/** @type {File | undefined} */ file) =>
    file && start({ name: file.name, file: copyOf(file) });
  const isText = (/** @type {number} */ place) => !numeric.includes(columns[place]);
  /** The label is no feature, and nor is text that is not encoded. */
  const choose = (/** @type {Partial<Choices>} */ changes) => {
    const next = { ...choices, sheet: reply.sheet || undefined, ...changes };
    const allowed = (/** @type {number} */ place) =>
      columns[place] !== (next.label ?? label) &&
      (next.text || !isText(place) || columns[place] === label);
    setRequest({ source, choices: { ...next, features: next.features?.filter(allowed) } });
  };
  const pair = plot === "columns";
  const [x, y] = [choices.x ?? features[0], choices.y ?? features[1] ?? ""];
  const task = choices.task ?? reply.task;
  const ups = numeric.map((/** @type {string} */ name) => [name, name]);
  if (task === "regress") ups.unshift(["", say("upload.no_column")]);
  const used = (!pair && choices.features?.map((place) => columns[place])) || features;
  const tick = (/** @type {number} */ place, /** @type {boolean} */ on) => {
    const others = used.map((/** @type {string} */ name) => columns.indexOf(name));
    const places = on
      ? [...others, place]
      : others.filter((/** @type {number} */ each) => each !== place);
    choose({
      features: places.sort((/** @type {number} */ a, /** @type {number} */ b) => a - b),
      text: text || (on && isText(place)),
    });
  };

  const zone = html.div(
    { className: "dropzone" },
    textButton(say("upload.choose"), { onClick: () => input.current?.click() }),
    html.p({}, say("upload.drop")),
    html.div(
      { className: "buttons" },
      html.span({ className: "label" }, say("upload.try")),
      ...bundled.map((name) => {
        const title = say(`upload.bundled.${name}`);
        return textButton(title, { onClick: () => start({ name: title, bundled: name }) });
      }),
    ),
    html.input({
      ...{ type: "file", id: "table-file", hidden: true, ref: input },
      onChange: ({ currentTarget }) => {
        take(currentTarget.files?.[0]);
        currentTarget.value = ""; // or choosing the same file again would go unnoticed
      },
    }),
  );
  const plots = { columns: say("upload.two_columns"), components: say("upload.components") };
  const tasks = Object.keys(READINGS).map(
    (name) => /** @type {[string, string]} */ ([name, say(`upload.tasks.${name}`)]),
  );
  const unlabelled = task === "generate";
  const understood = Boolean(label) || unlabelled;
  const menus = html.div(
    { id: "table-choices", hidden: !columns.length && sheets.length < 2 },
    sheets.length > 1 &&
      menu("sheet", say("upload.sheet"), sheets, choices.sheet ?? reply.sheet, (sheet) =>
        setRequest({ source, choices: { plot, text, gaps, sheet } }),
      ),
    // Another label frees a column, so the two are picked afresh.
    !unlabelled &&
      menu("label", say("upload.label"), columns, choices.label ?? label, (label) =>
        choose({ label, task: undefined, x: undefined, y: undefined }),
      ),
    understood &&
      !allColumns &&
      menu("task", say("upload.task"), tasks, task, (task) =>
        choose({
          task,
          ...(task === "generate" && { label: undefined }),
          x: undefined,
          y: undefined,
        }),
      ),
    understood &&
      !allColumns &&
      menu("plot", say("upload.plot"), Object.entries(plots), plot, (plot) => choose({ plot })),
    pair &&
      numeric.length > 0 &&
      together(
        menu("x", say("upload.across"), numeric, x, (name) =>
          choose({ x: name, y: name === y ? x : y }),
        ),
        menu("y", say("upload.up"), ups, y, (name) =>
          choose(name === x ? { x: y || x, y: y && x } : { x, y: name }),
        ),
      ),
    understood &&
      !pair &&
      together(
        html.label(
          { id: "table-text", className: "checkbox" },
          say("upload.encode"),
          box(text, (text) => choose({ text })),
        ),
        html.label(
          { id: "table-gaps", className: "checkbox" },
          say("upload.fill"),
          box(gaps, (gaps) => choose({ gaps })),
        ),
      ),
  );
  const use = textButton(say("upload.use"), {
    "data-action": "use-table",
    disabled: waiting || !reply.data,
    onClick: () => {
      openDialog("");
      deliver(reply.data);
    },
  });
  const onDrop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  };
  return html.div(
    { className: "chooser", onDrop, onDragOver: (event) => event.preventDefault() },
    zone,
    menus,
    html.div(
      { id: "table-preview", tabIndex: 0, role: "region", "aria-label": say("upload.preview") },
      columns.length > 0 && preview(reply, used, understood && !pair ? tick : undefined),
    ),
    html.div(
      { id: "table-report", role: "status" },
      source &&
        (waiting
          ? html.p({}, say("upload.reading", { name: source.name }))
          : report(source.name, reply)),
    ),
    html.div({ className: "buttons" }, use),
  );
}

/**
 * The reader's reply. While it is awaited, the one before stands in if it is of the same file.
 * @param {Request} request
 * @returns {{reply: Record<string, any>, waiting: boolean}}
 */
function useReading(request) {
  const [answer, setAnswer] = useState({ request, reply: {} });
  useEffect(() => {
    const reading = new AbortController();
    if (request.source)
      read(request.source, request.choices, reading.signal)
        .catch((error) => ({
          error: error instanceof Refusal ? error.message : say("upload.no_answer"),
        }))
        .then((reply) => reading.signal.aborted || setAnswer({ request, reply }));
    return () => reading.abort();
  }, [request]);
  const reply = answer.request.source === request.source ? answer.reply : {};
  return { reply, waiting: answer.request !== request };
}

/**
 * A browser can no longer read a file that has been saved again since it was chosen.
 * @param {File} file
 */
async function copyOf(file) {
  if (file.size > config.maxBytes)
    throw new Refusal(say("upload.too_large", { megabytes: config.maxBytes / 1e6 }));
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(say("upload.unreadable"));
  });
  return new Blob([bytes]);
}

/**
 * @param {Source} source
 * @param {Choices} choices
 * @param {AbortSignal} signal
 */
async function read({ file, ...source }, choices, signal) {
  const task = choices.task ?? READINGS[page.session?.settings.task ?? "classify"];
  const given = Object.entries({ ...source, ...choices, task }).filter(
    ([, value]) => value !== undefined,
  );
  const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return ask(`table?${query}`, (await file) ?? "{}", signal);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(string | [string, string])[]} options each a name, or a value and its words
 * @param {string | undefined} value
 * @param {(value: string) => void} choose
 */
function menu(name, label, options, value, choose) {
  /** @type {[string, string][]} */
  const choices = options.map((each) => (Array.isArray(each) ? each : [each, each]));
  if (!choices.some(([each]) => each === value)) choices.unshift([value ?? "", ""]);
  return html.label(
    { className: "label" },
    label,
    select(choices, {
      ...{ id: `table-${name}`, "aria-label": label, value: value ?? "" },
      onChange: ({ currentTarget }) => choose(currentTarget.value),
    }),
  );
}

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} set
 */
function box(checked, set) {
  return html.input({ type: "checkbox", checked, onChange: () => set(!checked) });
}

/**
 * @param {Record<string, any>} reply
 * @param {string[]} used
 * @param {(place: number, on: boolean) => void} [tick] with it, each column has a box that makes it a feature
 */
function preview({ columns, preview, label }, used, tick) {
  const role = (/** @type {string} */ name) => ({
    className: `column-${name === label ? "label" : used.includes(name) ? "used" : "unused"}`,
  });
  const headings = columns.map((/** @type {string} */ name, /** @type {number} */ i) => {
    const ticked = tick && name !== label && box(used.includes(name), (on) => tick(i, on));
    return html.th(role(name), ticked ? html.label({}, ticked, name) : name);
  });
  const rows = preview.map((/** @type {string[]} */ cells) =>
    html.tr({}, ...cells.map((cell, i) => html.td(role(columns[i]), cell))),
  );
  return html.table({}, html.tbody({}, html.tr({}, ...headings), ...rows));
}

/**
 * @param {string} name
 * @param {Record<string, any>} reply
 */
function report(name, { data, rows, error, notes = [] }) {
  const verdict = data
    ? html.p(
        {},
        html.strong({}, name),
        data.target
          ? say("upload.read_target", { rows, target: data.target.name })
          : say(data.classes.length ? "upload.read" : "upload.read_unlabelled", {
              rows,
              classes: data.classes.join(", "),
            }),
      )
    : html.p({ className: "problem" }, say("upload.refused", { name, error }));
  return together(
    verdict,
    html.ul({}, ...notes.map((/** @type {string} */ note) => html.li({}, note))),
  );
}

register({ TableChooser });
