/** The length of a WebM video that may be unfinished. Browsers can only guess it, or decode it all. */

/** Matroska's ids. A file is a run of elements: an id, a size, and then the content. */
const [SCALE, DURATION, CLUSTER_TIME] = [0x2ad7b1, 0x4489, 0xe7];
const FRAMES = [0xa3, 0xa1];
/** Segment, Info, Cluster and BlockGroup, whose content is more elements. */
const PARENTS = [0x18538067, 0x1549a966, 0x1f43b675, 0xa0];

/**
 * Returns the time of the last whole frame in seconds, and writes it into the header's duration.
 * @param {ArrayBuffer} video
 */
export function stampLength(video) {
  const view = new DataView(video);
  let [nanoseconds, cluster, last] = [1e6, 0, 0];
  let duration;
  for (const { id, at, size } of elements(view)) {
    if (id === SCALE) nanoseconds = integer(view, at, size);
    if (id === DURATION) duration = { at, size };
    if (id === CLUSTER_TIME) cluster = integer(view, at, size);
    if (FRAMES.includes(id)) last = cluster + view.getInt16(at + 1); // after the track's number
  }
  if (duration) view[duration.size === 4 ? "setFloat32" : "setFloat64"](duration.at, last + 1);
  return (last * nanoseconds) / 1e9;
}

/** @param {DataView} view */
function* elements(view) {
  /** An id or a size has a byte for each zero that it starts with, and one more. */
  const width = (/** @type {number} */ at) =>
    at < view.byteLength ? Math.clz32(view.getUint8(at)) - 23 : Infinity;
  for (let start = 0; ; ) {
    const sizeAt = start + width(start);
    const at = sizeAt + width(sizeAt);
    if (at > view.byteLength) return;
    const id = integer(view, start, sizeAt - start);
    const size = PARENTS.includes(id)
      ? 0
      : integer(view, sizeAt, at - sizeAt, 0xff >> (at - sizeAt));
    start = at + size;
    if (start > view.byteLength) return;
    yield { id, at, size };
  }
}

/**
 * @param {DataView} view
 * @param {number} at
 * @param {number} size
 * @param {number} mask the bits of the first byte that count
 */
function integer(view, at, size, mask = 0xff) {
  const bytes = new Uint8Array(view.buffer, at, size);
  return bytes.reduce((sum, byte, index) => 256 * sum + (index ? byte : byte & mask), 0);
}
