/** Copy as Python. The server writes the script, since it knows the estimator. */

import { ask, pack } from "../run/api.mjs";
import { find, onAction, setText } from "../shell/dom.mjs";
import { reply } from "../shell/notices.mjs";
import { copy } from "./clipboard.mjs";
import { download } from "./download.mjs";

/** @param {Session} session */
export function bindPython(session) {
  /** @type {HTMLTextAreaElement} */
  const box = find("#script");
  /** @type {{script: string, files: Record<string, string>, needs: string[], modelName: string}} */
  let exported;
  let which = "";
  const save = (/** @type {string} */ name) => download(name, new Blob([exported.files[name]]));
  const copyScript = async () => {
    const copied = await copy(box.value);
    if (!copied) box.select();
    const what = exported.needs.length
      ? `The script reads ${exported.needs.join(" and ")}, now in your downloads.`
      : `The script trains ${which || "the run on screen"} again.`;
    const alone =
      which && ` It holds ${which} alone. For the other, choose it under “The controls change”.`;
    setText(
      find("#python-note"),
      `${copied ? "Copied." : "Press Ctrl+C to copy."} ${what}${alone}`,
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
      reply(`The script could not be made: ${/** @type {Error} */ (error).message}`);
      return;
    }
    which = session.comparing ? `run ${"AB"[session.runs.indexOf(session.run)]}` : "";
    box.value = (which && `# This is ${which} of a comparison.\n`) + exported.script;
    /** @type {HTMLDialogElement} */ (find("#python")).showModal();
    exported.needs.forEach(save);
    await copyScript();
  });
  onAction("copy-script", copyScript);
  onAction("save-model", () => save(exported.modelName));
}
