/** Fetches one of the site's files, in the page or in the worker. */

import { say } from "../words.mjs";

/** A download from which nothing has arrived for this long is given up. A slow one goes on. */
export const STALL_MS = 15_000;

/**
 * The message of its error says why, for the visitor. A ".bin" file is unpacked as it arrives.
 * @param {string} address
 * @param {RequestCache} [cache]
 * @param {(bytes: number) => void} [onArrival]
 */
export async function download(address, cache, onArrival) {
  const [stall, file] = [new AbortController(), address.split("/").at(-1)];
  let timer = setTimeout(() => stall.abort(), STALL_MS);
  const counting = new TransformStream({
    transform(chunk, controller) {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MS);
      onArrival?.(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const fail = (/** @type {string} */ key) => () => {
    throw new Error(say(stall.signal.aborted ? "site.stalled" : key, { file }));
  };
  const { ok, status, body } = await fetch(address, { cache, signal: stall.signal }).catch(
    fail("site.lost"),
  );
  if (!ok || !body) throw new Error(say("site.status", { file, status }));
  let content = body.pipeThrough(counting);
  if (address.endsWith(".bin")) content = content.pipeThrough(new DecompressionStream("gzip"));
  return new Response(content).arrayBuffer().catch(fail("site.damaged"));
}
