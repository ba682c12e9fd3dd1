/** The dialog that downloads a student's answers, and opens or clears them. */

import { config } from "../config.mjs";
import { download } from "../export/download.mjs";
import { ask, Refusal } from "../run/api.mjs";
import { find, make, onAction, textButton } from "../shell/dom.mjs";

/** @import { Homework, Sheet, Task } from "./homework.mjs" */

const { lesson, homework: limits } = /** @type {any} */ (config);
/** @type {Task[]} */
const tasks = lesson.tasks;
const KINDS = { predict: "Prediction", challenge: "Challenge", write: "Open question" };

/**
 * @param {Homework} homework
 * @param {(index?: number) => void} openStep by default the one on screen, afresh
 * @param {() => void} forgetRuns
 */
export function bindHandIn(homework, openStep, forgetRuns) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#hand-in");
  const say = (/** @type {(string | Node)[]} */ ...parts) =>
    find("#hand-in-status").replaceChildren(...parts);
  const name = make("input", {
    required: true,
    pattern: ".*\\S.*",
    maxLength: limits.longestName,
    autocomplete: "name",
    oninput: () => {
      homework.sheet = { ...homework.sheet, name: name.value };
    },
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    say(save(homework));
  };
  const submit = make("button", { className: "text-button" }, "Download");
  find("#signature").append(
    make("form", { onsubmit }, make("label", {}, "Your name", name), submit),
  );

  const list = () => {
    name.value = homework.sheet.name ?? "";
    const lines = tasks.map((task) => {
      const [words, done] = homework.standing(task);
      const onclick = () => {
        dialog.close();
        openStep(task.number - 1);
      };
      const link = make("button", { onclick }, `${task.number}. ${task.title}`);
      const standing = `${done ? "✓ " : ""}${KINDS[task.kind]} ${words}`;
      return make("li", { className: done ? "done" : "" }, link, make("span", {}, standing));
    });
    find("#tasks").replaceChildren(...lines);
  };

  /**
   * @param {Sheet} sheet
   * @param {string} words
   */
  const replace = (sheet, words) => {
    const before = homework.sheet;
    homework.sheet = sheet;
    forgetRuns();
    openStep();
    list();
    const undo = textButton("Undo", () => replace(before, "Undone."));
    say(`${words} `, ...(Object.keys(before.steps).length ? [undo] : []));
  };

  find('[data-action="hand-in"]').hidden = !tasks.length;
  onAction("hand-in", () => {
    list();
    if (!dialog.querySelector("#hand-in-status button")) say();
    dialog.showModal();
  });
  onAction("clear-answers", () =>
    replace({ steps: {} }, "Your answers to this lesson are cleared."),
  );

  const chooser = make("input", { type: "file", id: "open-file", accept: ".json", hidden: true });
  dialog.append(chooser);
  onAction("open", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    chooser.value = ""; // or choosing the same file again would go unnoticed
    say(`Opening “${file.name}”…`);
    try {
      replace(...(await read(file)));
    } catch (error) {
      const why = error instanceof Refusal ? error.message : "the server is not answering";
      say(`“${file.name}” was not opened: ${why}. Your answers here are unchanged.`);
    }
  });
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
    lesson: lesson.name,
    name: name.trim(),
    sitting,
    saved: new Date().toISOString(),
    steps: Object.fromEntries(tasks.map(({ id }) => [id, homework.answers(id)])),
  };
  const file = `${lesson.name}-${content.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 40)}.json`;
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
  if (its !== lesson.name && changed.size)
    throw new Refusal(`it answers the lesson “${its}”, so open it there`);
  const note = changed.size
    ? ` The lesson has changed since, so do step ${[...changed].join(", ")} again.`
    : "";
  return [{ name, sitting, steps }, `These are now the answers from “${file.name}”.${note}`];
}
