/**
 * A canvas on its way into a video. The browser's recorder drops what it has not yet encoded when
 * it is stopped, and does not say how far it has come. So its output is read to find out.
 */

import { sleep } from "../run/api.mjs";
import { stampLength } from "./webm.mjs";

const WEBM = "video/webm;codecs=vp8";
const POLL_MS = 300;
/** The encoder is given up after so many looks in a row at a video that has not grown. */
const PATIENCE = 100;

export class Tape {
  /** What this browser records, if anything. */
  static type = [WEBM, "video/mp4"].find((type) => globalThis.MediaRecorder?.isTypeSupported(type));

  /** @type {Blob[]} */
  #parts = [];
  #started = performance.now();
  #media;
  #stopped;

  /** @param {HTMLCanvasElement} canvas each painting of it becomes a frame */
  constructor(canvas) {
    const options = { mimeType: Tape.type, videoBitsPerSecond: 8e6 };
    this.#media = new MediaRecorder(canvas.captureStream(), options);
    this.#media.ondataavailable = ({ data }) => this.#parts.push(data);
    this.#stopped = new Promise((resolve) => this.#media.addEventListener("stop", resolve));
    this.#media.start();
  }

  /** False once it has been finished, or the browser has given up. */
  get rolling() {
    return this.#media.state === "recording";
  }

  /**
   * Stops once the video reaches the present moment. Go on painting the canvas until then.
   * @returns {Promise<{video: Blob, whole: boolean}>}
   */
  async finish() {
    const due = (performance.now() - this.#started) / 1000;
    for (let reached = 0, stalls = 0; this.rolling && reached < due && stalls < PATIENCE; ) {
      this.#media.requestData();
      await sleep(POLL_MS);
      const { seconds } = await this.#read();
      stalls = seconds > reached || document.hidden ? 0 : stalls + 1;
      reached = seconds;
    }
    if (this.rolling) this.#media.stop();
    await this.#stopped;
    for (const track of this.#media.stream.getTracks()) track.stop();
    const { bytes, seconds } = await this.#read();
    return { video: new Blob([bytes], { type: Tape.type }), whole: seconds >= due };
  }

  /** What has been encoded so far. Only an old Safari gives MP4, which is taken on trust. */
  async #read() {
    const bytes = await new Blob(this.#parts).arrayBuffer();
    if (Tape.type === WEBM) return { bytes, seconds: stampLength(bytes) };
    return { bytes, seconds: bytes.byteLength ? Infinity : 0 };
  }
}
