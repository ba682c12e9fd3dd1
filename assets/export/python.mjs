/** Copy as Python. The server writes the script, since it knows the estimator. */

import { ask, pack } from "../run/api.mjs";
import { find, onAction, setText } from "../shell/dom.mjs";
import { reply } from "../shell/notices.mjs";
import { letter, listed, say, sentences } from "../words.mjs";
import { copy } from "./clipboard.mjs";
import { download } from "./download.mjs";

/** @param {Session} session */
export function bindPython(session) {
  /** @type {HTMLTextAreaElement} */
  const box = find("#script");
  /** @type {{script: string, files: Record<string, string>, needs: string[], modelName: string}} */
  let exported;
  let run = "";
  const save = (/** @type {string} */ name) => download(name, new Blob([exported.files[name]]));
  const copyScript = async () => {
    const copied = await copy(box.value);
    if (!copied) box.select();
    const what = exported.needs.length
      ? say("python.reads", { files: listed(exported.needs) })
      : run
        ? say("python.trains_run", { run })
        : say("python.trains");
    const alone = run && say("python.alone", { run });
    setText(
      find("#python-note"),
      sentences(say(copied ? "python.copied" : "python.copy_by_hand"), what, alone),
    );
  };

  onAction("python", async () => {
    if (session.playing) session.pause();
    const frame = session.run.history.before(session.epoch);
    if (!frame) return;
    const { settings, segments } = session.run.describe();
    const checkpoint = { epoch: frame.epoch, state: pack(frame.state) };
    try {
      exported = await ask("script", JSON.stringify({ settings, segments, checkpoint }));
    } catch (error) {
      reply(say("python.failed", { why: /** @type {Error} */ (error).message }));
      return;
    }
    run = session.comparing ? letter(session.runs.indexOf(session.run)) : "";
    box.value = (run && `# ${say("python.comment", { run })}\n`) + exported.script;
    /** @type {HTMLDialogElement} */ (find("#python")).showModal();
    exported.needs.forEach(save);
    await copyScript();
  });
  onAction("copy-script", copyScript);
  onAction("save-model", () => save(exported.modelName));
}
