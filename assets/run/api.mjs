/** Requests to the server, and the packing of arrays. */

import { config } from "../config.mjs";
import { language, say } from "../words.mjs";

/** The path that the app is served under. */
export const ROOT = new URL("../../..", import.meta.url).pathname;

/**
 * What to link to. An exported site names the page's file, since some hosts do not answer for a folder.
 * @param {string} path of a page, from the host's root
 */
export function pageAddress(path) {
  return document.documentElement.dataset.page ? path.replace(/\/?$/, "/index.html") : path;
}

const TIMEOUT_MS = { request: 10_000, file: 60_000 };

/** The server understood the request and refused it, so asking again is no use. */
export class Refusal extends Error {}

/** Sends "busy" each time that the server asks for a request to be made later. */
export const server = new EventTarget();

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** An exported site puts its own way of answering here. */
export const transport = { ask: askServer };

/** @type {typeof askServer} */
export const ask = (route, body, cancel) => transport.ask(route, body, cancel);

/**
 * While the server is busy, this waits for as long as it is told to, and asks again.
 * @param {string} route
 * @param {string | Blob} [body] JSON or a file to post; without it, the request is a GET
 * @param {AbortSignal} [cancel]
 * @returns {Promise<any>}
 */
async function askServer(route, body, cancel) {
  for (;;) {
    const timeout = AbortSignal.timeout(TIMEOUT_MS[body instanceof Blob ? "file" : "request"]);
    const response = await fetch(`${ROOT}api/${route}`, {
      signal: cancel ? either(cancel, timeout) : timeout,
      ...(body && { method: "POST", body }),
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(config.words && { "Accept-Language": language() }),
      },
    });
    if (response.ok) return response.json();
    if (response.status === 400) throw new Refusal((await response.json()).error);
    if (response.status === 413) throw new Refusal(say("server.too_large"));
    const seconds = Number(response.headers.get("Retry-After"));
    if (!seconds) throw new Error(`The server answered ${response.status}.`);
    server.dispatchEvent(new Event("busy"));
    await sleep(1000 * seconds * (1 + Math.random() / 2));
  }
}

/**
 * `AbortSignal.any`, which Firefox before 124 and Safari before 17.4 lack.
 * @param {AbortSignal[]} signals
 */
function either(...signals) {
  const both = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) both.abort();
    signal.addEventListener("abort", () => both.abort(), { signal: both.signal });
  }
  return both.signal;
}

/**
 * Asks until the server answers.
 * @param {string} route
 * @param {string} [body]
 * @param {() => void} [onSilence]
 */
export async function askPatiently(route, body, onSilence) {
  for (let failures = 0; ; failures++) {
    try {
      return await ask(route, body);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      onSilence?.();
      await sleep(retryDelay(failures));
    }
  }
}

/**
 * Milliseconds to wait after so many failures in a row. Jitter keeps a class from returning at once.
 * @param {number} failures
 */
export function retryDelay(failures) {
  return Math.min(2000, 200 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** @param {string} text base64 of float32 numbers */
export function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length); // `Uint8Array.from` takes many times as long
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

/** @param {Float32Array} numbers */
export function pack(numbers) {
  return btoa(
    Array.from(new Uint8Array(numbers.buffer), (byte) => String.fromCharCode(byte)).join(""),
  );
}
