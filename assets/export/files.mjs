/** Saving and opening a run, and its metrics as CSV. */

import { config, liveOf } from "../config.mjs";
import { ask, Refusal } from "../run/api.mjs";
import { measuresOf } from "../run/history.mjs";
import { show } from "../shell/address.mjs";
import { make, onAction } from "../shell/dom.mjs";
import { download, downloadRows, fileName } from "../shell/download.mjs";
import { reply } from "../shell/notices.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { register } from "../widgets/react.mjs";
import { letter, say } from "../words.mjs";
import { Script } from "./python.mjs";

/** @param {Session} session */
export function bindFiles(session) {
  onAction("save", () => saveRun(session));
  onAction("csv", () => downloadRows(fileName(session, ".csv"), metrics(session)));

  register({ Script });
  onAction("python", () => openDialog("python"));

  const chooser = make("input", { type: "file", id: "open-file", accept: ".json", hidden: true });
  document.body.append(chooser);
  onAction("open", () => chooser.click());
  chooser.addEventListener("change", async () => {
    if (chooser.files?.length) await open(session, chooser.files[0]);
    chooser.value = ""; // or choosing the same file again would go unnoticed
  });
}

/**
 * `components/api/saved_runs.py` defines the format.
 * @param {Session} session
 */
export function saveRun(session) {
  const runs = session.runs.map((run) => {
    // A large model's keyframes are spaced out to fit the limit. The others can be trained again.
    const { frames, ...rest } = run.describe();
    const gap = Math.ceil(frames.length / run.framesIn(config.maxBytes / 5));
    const needed = (/** @type {Frame} */ { epoch }, /** @type {number} */ i) =>
      i % gap === 0 || i === frames.length - 1 || epoch === session.epoch;
    return { ...rest, frames: frames.filter(needed) };
  });
  if (runs.some(({ frames }) => !frames.length)) {
    reply(say("files.nothing_to_save"));
    return;
  }
  const { epoch, display } = session;
  const saved = {
    format: "vfnn-run",
    format_version: config.formatVersion,
    epoch,
    display: display.describe(),
    runs,
  };
  download(
    fileName(session, ".json"),
    new Blob([JSON.stringify(saved)], { type: "application/json" }),
  );
}

/**
 * @param {Session} session
 * @param {File} file
 */
async function open(session, file) {
  const { name } = file;
  const changes = new AbortController();
  session.addEventListener("replace", () => changes.abort(), { signal: changes.signal });
  reply(say("files.opening", { name }), { tone: "floating" });
  try {
    if (file.size > config.maxBytes)
      throw new Refusal(say("files.too_large", { megabytes: config.maxBytes / 1e6 }));
    const opened = await ask("open", file);
    const showIt = () => show(session, opened);
    // The user has gone on meanwhile, and that run is not to vanish unasked.
    if (changes.signal.aborted)
      reply(say("files.ready", { name }), { tone: "note", action: [say("files.show"), showIt] });
    else showIt();
  } catch (error) {
    const why = error instanceof Refusal ? error.message : say("server.silent");
    reply(say("files.not_opened", { name, why }));
  }
  changes.abort();
}

/**
 * One row for each keyframe. An edit whose figures have yet to arrive has none.
 * @param {Session} session
 */
function metrics({ runs }) {
  return runs.flatMap((run, index) =>
    run.frames.map((frame) => {
      const live = Object.entries(liveOf(run.segmentAt(frame.epoch)));
      // λ and the learning rate come first, so that no column has ever moved.
      const [l2, lr, ...others] = live.map(([name, value]) => [
        config.settings[name].argument,
        value,
      ]);
      const known = [...measuresOf(frame, run.settings), ["penalty", run.penaltyAt(frame)]];
      const figures = known.map(([name, value]) => [name, frame.stale ? null : value]);
      return {
        run: letter(index),
        epoch: frame.epoch,
        ...Object.fromEntries([l2, lr, ...figures, ...others]),
      };
    }),
  );
}
