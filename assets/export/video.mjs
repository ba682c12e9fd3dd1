/** Records the three panels as a video. */

import { onAction } from "../shell/dom.mjs";
import { download, fileName } from "../shell/download.mjs";
import { notify, reply } from "../shell/notices.mjs";
import { say } from "../words.mjs";
import { Poster } from "./poster.mjs";
import { Tape } from "./tape.mjs";

/** Once the picture is final there are fewer, so that a slow encoder catches up. */
const FRAMES_PER_SECOND = { live: 30, final: 5 };
const PANEL_PIXELS = 640;
/** The panels get this long to come to rest. */
const HOLD_SECONDS = 0.6;

/**
 * @typedef {object} Take
 * @property {string} subject
 * @property {Poster} poster
 * @property {Tape} tape
 * @property {() => boolean} busy recording ends when this turns false
 * @property {number} held seconds since it did
 * @property {number} due seconds until the next frame
 * @property {boolean} final the picture no longer follows the panels
 */

export class Recorder {
  /** @type {Set<Take>} At most one is live. The others wait for their encoders. */
  #takes = new Set();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { session } = stage;
    onAction("film-training", () => {
      this.#start("training", () => session.playing);
      session.goTo(0);
      session.play();
    });
    onAction("film-flow", () => {
      this.#start("flow", () => session.display.flowing);
      session.pause();
      session.display.flow = 0;
      session.display.flowing = true;
    });
  }

  /**
   * @param {string} subject
   * @param {() => boolean} busy
   */
  #start(subject, busy) {
    this.#stop();
    reply(Tape.type ? "" : say("video.unable"));
    if (!Tape.type) return;
    const { panels } = this.stage.rows[0];
    const columns = [0, 1, 2].filter((column) => panels[column].width);
    if (!columns.length) {
      reply(say("video.no_panels"));
      return;
    }
    const first = panels[columns[0]];
    const poster = new Poster(
      this.stage,
      columns,
      first,
      Math.min(first.canvas.width, PANEL_PIXELS),
    );
    const tape = new Tape(poster.canvas);
    this.#takes.add({ subject, poster, tape, busy, held: 0, due: 0, final: false });
    this.#report();
  }

  async #stop() {
    const take = [...this.#takes].find(({ final }) => !final);
    if (!take) return;
    take.final = true;
    this.#report();
    const ending = `-${take.subject}.${Tape.type?.includes("mp4") ? "mp4" : "webm"}`;
    const name = fileName(this.stage.session, ending);
    const { video, whole } = await take.tape.finish();
    this.#takes.delete(take);
    this.#report();
    const save = () => download(name, video);
    if (whole) save();
    else {
      reply(say("video.failed"), {
        action: video.size ? [say("video.save_part"), save] : undefined,
      });
    }
  }

  #report() {
    const live = [...this.#takes].some(({ final }) => !final);
    for (const row of this.stage.allRows) row.filmed = live;
    notify(
      "recording",
      live ? say("video.recording") : this.#takes.size ? say("video.finishing") : "",
      {
        tone: "floating",
        action: live ? [say("video.stop"), () => this.#stop()] : undefined,
      },
    );
  }

  /**
   * Call on every frame, after the panels are drawn.
   * @param {number} seconds
   */
  tick(seconds) {
    for (const take of this.#takes) {
      const { poster, final } = take;
      take.due -= seconds;
      if (take.due <= 0) {
        take.due = Math.max(0, take.due + 1 / FRAMES_PER_SECOND[final ? "final" : "live"]);
        if (final) poster.repeat();
        else poster.draw((_, panel) => [panel.canvas, panel.overlay.canvas]);
      }
      if (!take.busy()) take.held += seconds;
      if (!final && (take.held > HOLD_SECONDS || !take.tape.rolling)) this.#stop();
    }
  }
}
