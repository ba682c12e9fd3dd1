/** The dialog that downloads a student's answers, and opens or clears them. */

import { config } from "../config.mjs";
import { ask, Refusal } from "../run/api.mjs";
import { flush } from "../run/store.mjs";
import { download } from "../shell/download.mjs";
import { Confirm } from "../widgets/confirm.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { textButton } from "../widgets/elements.mjs";
import { h, html, together, useDerived, useRef, useState } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { worth } from "./exercises.mjs";

/** @import { Homework, Sheet, Task } from "./homework.mjs" */

const { lesson: about, homework: limits } = /** @type {any} */ (config);
/** @type {Task[]} */
const tasks = about.tasks;

/** @typedef {{lesson: import("./lesson.mjs").Lesson}} Properties */

/**
 * Each exercise, and how far it is.
 * @param {Properties} properties
 */
export function Tasks({ lesson }) {
  const standings = useDerived(() => tasks.map((task) => lesson.homework.standing(task)));
  const earned = useDerived(() => tasks.map((task) => lesson.homework.earns(task)));
  const lines = tasks.map((task, i) => {
    const [state, done] = standings[i];
    const link = html.button(
      {
        lang: about.lang ?? "en",
        onClick: () => {
          openDialog("");
          lesson.turn(task.number - 1 - lesson.index);
        },
      },
      `${task.number}. ${task.title}`,
    );
    const standing = `${done ? "✓ " : ""}${say(`hand_in.standing.${task.kind}.${state}`)}`;
    const text = [standing, worth(task.points, state !== "open" && !earned[i])]
      .filter(Boolean)
      .join(" · ");
    return html.li({ className: done ? "done" : "" }, link, html.span({}, text));
  });
  return html.ul({ id: "tasks" }, ...lines);
}

/**
 * The student's name, and the button that downloads the answers.
 * @param {{homework: Homework, onReport?: (said?: string) => void}} properties
 */
export function Signature({ homework, onReport }) {
  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  // Not by a form, which a course platform's sandbox may forbid.
  const handIn = () => {
    if (!box.current?.reportValidity()) return;
    const said = save(homework);
    onReport?.(said);
  };
  const name = html.input({
    ...{ required: true, pattern: ".*\\S.*", maxLength: limits.longestName, autoComplete: "name" },
    ...{ ref: box, onKeyDown: ({ key }) => key === "Enter" && handIn() },
    value: useDerived(() => homework.sheet.name ?? ""),
    onChange: ({ currentTarget }) => {
      homework.sheet = { ...homework.sheet, name: currentTarget.value };
      onReport?.();
      flush();
    },
  });
  return html.div(
    { id: "signature" },
    html.label({}, say("hand_in.name"), name),
    textButton(say("hand_in.download"), { onClick: handIn }),
  );
}

/**
 * Beside the lesson's text, before any answer is given. Once storing fails, `#unkept` says so.
 * @param {Properties} properties
 */
export function StorageNotice({ lesson: { homework } }) {
  const shown = useDerived(
    () => ["framed", "unkept"].includes(homework.risk) && !homework.unkept && tasks.length > 0,
  );
  return shown && html.p({ id: "forgetful" }, say("hand_in.may_forget"));
}

/** @param {Properties} properties */
export function HandIn({ lesson }) {
  const { homework } = lesson;
  const risk = useDerived(() => homework.risk);
  /** What was last done, and the answers that it replaced. They go when the dialog closes or a name is typed. */
  const [{ said, before }, report] = useState(/** @type {{said?: string, before?: Sheet}} */ ({}));
  const chooser = useRef(/** @type {HTMLInputElement | null} */ (null));

  const replace = (/** @type {Sheet} */ sheet, /** @type {string} */ words) => {
    const { sheet: old } = homework;
    lesson.replaceAnswers(sheet);
    report({ said: `${words} `, before: Object.keys(old.steps).length ? old : undefined });
  };
  const open = async (/** @type {File} */ file) => {
    report({ said: say("hand_in.opening", { name: file.name }) });
    try {
      const earlier = homework.sheet.steps;
      const [sheet, words] = await read(file);
      // What has been answered while the file was read is the newer.
      for (const [id, answers] of Object.entries(homework.sheet.steps))
        if (JSON.stringify(answers) !== JSON.stringify(earlier[id]))
          sheet.steps[id] = { ...sheet.steps[id], ...answers };
      replace(sheet, words);
    } catch (error) {
      const why = error instanceof Refusal ? error.message : say("server.silent");
      report({ said: say("hand_in.not_opened", { name: file.name, why }) });
    }
  };
  return together(
    risk
      ? html.p({ id: "risk", className: "flaw" }, say(`hand_in.risks.${risk}`))
      : html.p({}, say("hand_in.note")),
    h(Tasks, { lesson }),
    h(Signature, { homework, onReport: (said) => report({ said }) }),
    html.p(
      { id: "hand-in-status", role: "status" },
      said,
      before &&
        textButton(say("undo.undo"), { onClick: () => replace(before, say("hand_in.undone")) }),
    ),
    html.div(
      { className: "buttons" },
      h(Confirm, {
        label: say("hand_in.clear"),
        question: say("hand_in.clear_question"),
        yes: say("hand_in.clear_all"),
        command: () => replace({ steps: {} }, say("hand_in.cleared")),
      }),
      textButton(say("hand_in.open"), { onClick: () => chooser.current?.click() }),
      html.input({
        ...{ type: "file", id: "open-file", accept: ".json", hidden: true, ref: chooser },
        onChange: ({ currentTarget }) => {
          if (currentTarget.files?.length) open(currentTarget.files[0]);
          currentTarget.value = ""; // or choosing the same file again would go unnoticed
        },
      }),
    ),
  );
}

/**
 * `components/api/homework.py` defines the format. Returns what to tell the student.
 * @param {Homework} homework
 */
function save(homework) {
  const random = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const { name = "", sitting = random } = homework.sheet;
  homework.sheet = { ...homework.sheet, sitting };
  const content = {
    format: limits.format,
    format_version: limits.version,
    lesson: about.name,
    name: name.trim(),
    sitting,
    saved: new Date().toISOString(),
    steps: Object.fromEntries(tasks.map(({ id }) => [id, homework.answers(id)])),
  };
  const file = `${about.name}-${content.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 40)}.json`;
  download(file, new Blob([JSON.stringify(content)], { type: "application/json" }));
  return say("hand_in.saved", { file });
}

/**
 * @param {File} file
 * @returns {Promise<[Sheet, string]>}
 */
async function read(file) {
  const {
    lesson: its,
    name,
    sitting,
    steps,
  } = await ask("homework", file.slice(0, limits.maxBytes + 1));
  const changed = new Set(tasks.filter(({ id }) => !(id in steps)).map(({ number }) => number));
  if (its !== about.name && changed.size)
    throw new Refusal(say("hand_in.other_lesson", { lesson: its }));
  const note = changed.size ? ` ${say("hand_in.changed", { steps: [...changed].join(", ") })}` : "";
  return [{ name, sitting, steps }, say("hand_in.opened", { name: file.name }) + note];
}
