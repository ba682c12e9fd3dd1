/** The dialog that downloads a student's answers, and opens or clears them. */

import { config } from "../config.mjs";
import { download } from "../export/download.mjs";
import { ask, Refusal } from "../run/api.mjs";
import { flush } from "../run/store.mjs";
import { textButton } from "../widgets/elements.mjs";
import { html, together, useDerived, useRef, useState } from "../widgets/react.mjs";

/** @import { Homework, Sheet, Task } from "./homework.mjs" */

const { lesson: about, homework: limits } = /** @type {any} */ (config);
/** @type {Task[]} */
const tasks = about.tasks;
const KINDS = { predict: "Prediction", challenge: "Challenge", write: "Open question" };

/** @param {{lesson: import("./lesson.mjs").Lesson}} properties */
export function HandIn({ lesson }) {
  const { homework } = lesson;
  const { name, standings } = useDerived(() => ({
    name: homework.sheet.name ?? "",
    standings: tasks.map((task) => homework.standing(task)),
  }));
  /** What was last done, and the answers that it replaced. */
  const [{ said, before }, say] = useState(/** @type {{said?: string, before?: Sheet}} */ ({}));
  const [box, chooser] = [0, 1].map(() => useRef(/** @type {HTMLInputElement | null} */ (null)));

  const replace = (/** @type {Sheet} */ sheet, /** @type {string} */ words) => {
    const { sheet: old } = homework;
    lesson.replaceAnswers(sheet);
    say({ said: `${words} `, before: Object.keys(old.steps).length ? old : undefined });
  };
  const open = async (/** @type {File} */ file) => {
    say({ said: `Opening “${file.name}”…` });
    try {
      replace(...(await read(file)));
    } catch (error) {
      const why = error instanceof Refusal ? error.message : "the server is not answering";
      say({ said: `“${file.name}” was not opened: ${why}. Your answers here are unchanged.` });
    }
  };
  // Not by a form, which a course platform's sandbox may forbid.
  const handIn = () => box.current?.reportValidity() && say({ said: save(homework) });

  const lines = tasks.map((task, i) => {
    const [words, done] = standings[i];
    const link = html.button(
      {
        onClick: ({ currentTarget }) => {
          currentTarget.closest("dialog")?.close();
          lesson.turn(task.number - 1 - lesson.index);
        },
      },
      `${task.number}. ${task.title}`,
    );
    const standing = `${done ? "✓ " : ""}${KINDS[task.kind]} ${words}`;
    return html.li({ className: done ? "done" : "" }, link, html.span({}, standing));
  });
  const signature = html.input({
    ...{ required: true, pattern: ".*\\S.*", maxLength: limits.longestName, autoComplete: "name" },
    ...{ ref: box, value: name, onKeyDown: ({ key }) => key === "Enter" && handIn() },
    onChange: ({ currentTarget }) => {
      homework.sheet = { ...homework.sheet, name: currentTarget.value };
      flush();
    },
  });
  return together(
    html.ul({ id: "tasks" }, ...lines),
    html.div(
      { id: "signature" },
      html.label({}, "Your name", signature),
      textButton("Download", { onClick: handIn }),
    ),
    html.p(
      { id: "hand-in-status", role: "status" },
      said,
      before && textButton("Undo", { onClick: () => replace(before, "Undone.") }),
    ),
    html.div(
      { className: "buttons" },
      textButton("Clear my answers", {
        onClick: () => replace({ steps: {} }, "Your answers to this lesson are cleared."),
      }),
      textButton("Open a file…", { onClick: () => chooser.current?.click() }),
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
  return `“${file}” is in your downloads. Give that file to your teacher.`;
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
    throw new Refusal(`it answers the lesson “${its}”, so open it there`);
  const note = changed.size
    ? ` The lesson has changed since, so do step ${[...changed].join(", ")} again.`
    : "";
  return [{ name, sitting, steps }, `These are now the answers from “${file.name}”.${note}`];
}
