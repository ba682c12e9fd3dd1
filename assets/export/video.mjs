/** Records the three panels with the browser's own recorder. */

import { onAction } from "../shell/dom.mjs";
import { notify, reply } from "../shell/notices.mjs";
import { download, fileName } from "./download.mjs";
import { Poster } from "./pictures.mjs";

const FRAMES_PER_SECOND = 30;
const PANEL_PIXELS = 640;
/** The last picture is held for this long. */
const HOLD_SECONDS = 0.8;

export class Recorder {
  /** @type {{poster: Poster, media: MediaRecorder, busy: () => boolean, held: number, due: number} | null} */
  #take = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { session, flowTime } = stage;
    onAction("film-training", () => {
      session.goTo(0);
      session.play();
      this.#start("training", () => session.playing);
    });
    onAction("film-flow", () => {
      session.pause();
      session.display.flow = 0;
      flowTime.running = true;
      this.#start("flow", () => flowTime.running);
    });
  }

  /**
   * @param {string} subject
   * @param {() => boolean} busy recording ends when this turns false
   */
  #start(subject, busy) {
    this.#stop();
    const mimeType = ["video/webm;codecs=vp8", "video/mp4"].find((type) =>
      globalThis.MediaRecorder?.isTypeSupported(type),
    );
    if (!mimeType) {
      reply("This browser cannot record video.");
      return;
    }
    const { input } = this.stage.rows[0];
    const poster = new Poster(
      this.stage,
      [0, 1, 2],
      input,
      Math.min(input.canvas.width, PANEL_PIXELS),
    );
    const media = new MediaRecorder(poster.canvas.captureStream(), {
      mimeType,
      videoBitsPerSecond: 8e6,
    });
    media.ondataavailable = ({ data }) => {
      download(
        fileName(this.stage.session, `-${subject}.${mimeType.includes("mp4") ? "mp4" : "webm"}`),
        data,
      );
    };
    media.start();
    this.#take = { poster, media, busy, held: 0, due: 0 };
    notify("recording", "Recording…", {
      tone: "floating",
      action: ["Stop and save", () => this.#stop()],
    });
  }

  #stop() {
    this.#take?.media.stop();
    this.#take = null;
    notify("recording", "");
  }

  /**
   * Call on every frame, after the panels are drawn.
   * @param {number} seconds
   */
  tick(seconds) {
    const take = this.#take;
    if (!take) return;
    take.due -= seconds;
    if (take.due <= 0) {
      take.due = Math.max(0, take.due + 1 / FRAMES_PER_SECOND);
      take.poster.draw((_, panel) => [panel.canvas, panel.overlay.canvas]);
    }
    if (!take.busy()) take.held += seconds;
    if (take.held > HOLD_SECONDS) this.#stop();
  }
}
