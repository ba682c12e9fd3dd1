/** Requests to the server, and the packing of arrays. */

import { config } from "../config.mjs";

const TIMEOUT_MS = 10_000;

/** The server understood the request and refused it, so asking again is no use. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {string | Blob} [body] JSON or a file to post; without it, the request is a GET
 * @param {AbortSignal} [cancel]
 * @returns {Promise<any>}
 */
export async function ask(route, body, cancel) {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(`${config.root}api/${route}`, {
    signal: cancel ? AbortSignal.any([cancel, timeout]) : timeout,
    ...(body && { method: "POST", body, headers: { "Content-Type": "application/json" } }),
  });
  if (response.status === 400 || response.status === 413) {
    throw new Refusal((await response.json()).error);
  }
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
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
  return new Float32Array(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
}

/** @param {Float32Array} numbers */
export function pack(numbers) {
  return btoa(String.fromCharCode(...new Uint8Array(numbers.buffer)));
}
