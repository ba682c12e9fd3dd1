/** One request to the trainer at a time. After a failure, the next waits for a while. */

import { ask, Refusal, retryDelay } from "./api.mjs";
import { changed } from "./store.mjs";

export class Requester {
  /** Requests in a row that have got no answer. */
  failures = 0;
  /** The server's reason, if it will not do this work. */
  refusal = "";
  /** @type {AbortController | null} */
  #request = null;
  #retryAt = 0;

  /** No request is out, and there is no reason to wait. */
  get free() {
    return !this.#request && !this.refusal && performance.now() >= this.#retryAt;
  }

  /** Ignore the reply that is on its way. */
  cancel() {
    this.#request?.abort();
    this.#request = null;
  }

  /**
   * @param {string} name
   * @param {object} body
   * @param {(reply: any) => void} take is not called if the request fails or is cancelled
   */
  async send(name, body, take) {
    const request = new AbortController();
    this.#request = request;
    try {
      const reply = await ask(name, JSON.stringify(body), request.signal);
      if (request.signal.aborted) return;
      take(reply);
      this.failures = 0;
    } catch (error) {
      if (request.signal.aborted) return;
      if (error instanceof Refusal) this.refusal = error.message;
      else this.#retryAt = performance.now() + retryDelay(this.failures++);
    }
    this.#request = null;
    changed();
  }
}
