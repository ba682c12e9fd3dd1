/** Copy as Python. The server writes the script, since it knows the estimator. */

import { ask, pack, Refusal } from "../run/api.mjs";
import { page } from "../run/page.mjs";
import { download } from "../shell/download.mjs";
import { textButton } from "../widgets/elements.mjs";
import { html, together, useEffect, useRef, useSession, useState } from "../widgets/react.mjs";
import { letter, listed, say, sentences } from "../words.mjs";
import { copy } from "./clipboard.mjs";

/** @typedef {{script: string, files: Record<string, string>, needs: string[], modelName: string | null}} Exported */

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @returns {Promise<Exported>}
 */
function scriptOf({ run, epoch }, signal) {
  const frame = /** @type {Frame} */ (run.history.before(epoch));
  const { settings, segments } = run.describe(false);
  const checkpoint = { epoch: frame.epoch, state: pack(frame.state) };
  return ask("script", JSON.stringify({ settings, segments, checkpoint }), signal);
}

/** The dialog keeps the run as it is, and closing it drops a reply that is on its way. */
export function Script() {
  const { ready, run } =
    useSession(({ loading, comparing, runs, run }) => ({
      ready: !loading,
      run: comparing ? letter(runs.indexOf(run)) : "",
    })) ?? {};
  const [{ exported, why, copied }, setAnswer] = useState(
    /** @type {{exported?: Exported, why?: string, copied?: boolean}} */ ({}),
  );
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const textOf = (/** @type {Exported} */ { script }) =>
    (run ? `# ${say("python.comment", { run })}\n` : "") + script;
  const save = (/** @type {Exported} */ { files }, /** @type {string} */ name) =>
    download(name, new Blob([files[name]]));
  const copyScript = async (/** @type {Exported} */ exported) =>
    setAnswer({ exported, copied: await copy(textOf(exported)) });

  useEffect(() => {
    if (!ready || !page.session) return;
    const waiting = new AbortController();
    scriptOf(page.session, waiting.signal).then(
      (exported) => {
        if (waiting.signal.aborted) return;
        for (const name of exported.needs) save(exported, name);
        copyScript(exported);
      },
      (error) =>
        setAnswer({ why: error instanceof Refusal ? error.message : say("server.silent") }),
    );
    return () => waiting.abort();
  }, [ready]);
  useEffect(() => {
    if (exported && !copied) box.current?.select();
  });

  const note = (/** @type {string} */ text) => html.p({ id: "python-note", role: "status" }, text);
  if (!exported) return note(why ? say("python.failed", { why }) : say("python.writing"));
  const trains = run ? say("python.trains_run", { run }) : say("python.trains");
  const what = exported.needs.length
    ? say("python.reads", { files: listed(exported.needs) })
    : trains;
  return together(
    note(
      sentences(
        say(copied ? "python.copied" : "python.copy_by_hand"),
        what,
        exported.script.includes("vfnn_core") && say("python.needs_package"),
        run && say("python.alone", { run }),
      ),
    ),
    html.textarea({
      id: "script",
      readOnly: true,
      "aria-label": say("python.script"),
      ref: box,
      value: textOf(exported),
    }),
    html.div(
      { className: "buttons" },
      exported.modelName &&
        textButton(say("python.save_model"), {
          onClick: () => save(exported, `${exported.modelName}`),
        }),
      textButton(say("python.copy"), { onClick: () => copyScript(exported) }),
    ),
  );
}
