/**
 * A canvas on its way into a video. The browser's recorder drops what it has not yet encoded when
 * it is stopped, and does not say how far it has come. So a player is asked how long the video is.
 */

import { sleep } from "../run/api.mjs";
import { make } from "../shell/dom.mjs";

/** Best first: H.264 is the quickest to encode, and every program for slides plays it. */
const TYPES = ["video/mp4;codecs=avc1", "video/mp4", "video/webm;codecs=vp8"];
const POLL_MS = 300;
/** The encoder is given up after so many looks in a row at a video that has not grown. */
const PATIENCE = 100;

export class Tape {
  /** What this browser records, if anything. */
  static type = TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));

  /** @type {Blob[]} */
  #parts = [];
  #started = performance.now();
  #media;
  #stopped;

  /** @param {HTMLCanvasElement} canvas each painting of it becomes a frame */
  constructor(canvas) {
    const options = {
      mimeType: Tape.type,
      videoBitsPerSecond: 8e6,
      videoKeyFrameIntervalDuration: 1000, // an MP4 is handed over only at each key frame
    };
    this.#media = new MediaRecorder(canvas.captureStream(), options);
    this.#media.ondataavailable = ({ data }) => this.#parts.push(data);
    this.#stopped = new Promise((resolve) => this.#media.addEventListener("stop", resolve));
    this.#media.start(POLL_MS);
  }

  /** False once it has been finished, or the browser has given up. */
  get rolling() {
    return this.#media.state === "recording";
  }

  get #video() {
    return new Blob(this.#parts, { type: Tape.type });
  }

  /**
   * Stops once the video reaches the present moment. Go on painting the canvas until then.
   * @returns {Promise<{video: Blob, whole: boolean}>}
   */
  async finish() {
    const due = (performance.now() - this.#started) / 1000;
    let reached = 0;
    for (let stalls = 0; this.rolling && reached < due && stalls < PATIENCE; ) {
      await sleep(POLL_MS);
      const seconds = await lengthOf(this.#video);
      stalls = seconds > reached || document.hidden ? 0 : stalls + 1;
      reached = seconds;
    }
    if (this.rolling) this.#media.stop();
    await this.#stopped;
    for (const track of this.#media.stream.getTracks()) track.stop();
    return { video: this.#video, whole: reached >= due };
  }
}

/**
 * In seconds, and 0 if it cannot be played yet.
 * @param {Blob} video
 */
async function lengthOf(video) {
  const player = make("video", { preload: "metadata", src: URL.createObjectURL(video) });
  await new Promise((resolve) => {
    player.onerror = player.onseeked = resolve;
    player.onloadedmetadata = () => {
      // A WebM that states no length is measured by going to its end.
      if (player.duration === Infinity) player.currentTime = Number.MAX_SAFE_INTEGER;
      else resolve(null);
    };
  });
  const seconds = Number.isFinite(player.duration) ? player.duration : 0;
  URL.revokeObjectURL(player.src);
  player.removeAttribute("src");
  player.load(); // frees the decoder
  return seconds;
}
