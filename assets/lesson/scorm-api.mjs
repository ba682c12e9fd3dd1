/** A course platform's SCORM 1.2 interface. Any of its calls may refuse, or throw. */

/**
 * It is in a window above this one, or above the one that opened it.
 * @param {any} start
 */
function findApi(start) {
  const seen = new Set();
  for (const queue = [start]; queue.length; ) {
    const each = queue.shift();
    if (!each || seen.has(each)) continue;
    seen.add(each);
    queue.push(each.parent, each.opener);
    try {
      if (each.API?.LMSInitialize) return each.API;
    } catch {} // the window is another site's
  }
  return null;
}

/** With the network down, Moodle still says that it has saved. So ask it for a file of the package. */
export function isReachable() {
  const signal = AbortSignal.timeout(15_000);
  // Once a login has expired, the reply is the page to log in on.
  return fetch(new URL("../logo.svg", import.meta.url), { cache: "no-store", signal })
    .then(async (reply) => (await reply.text()).startsWith("<svg"))
    .catch(() => false);
}

export class Platform {
  #api = findApi(window);
  #start = Date.now();

  constructor() {
    this.#call("LMSInitialize", "");
    /** A page that is loaded again finds the session open, and `LMSInitialize` refuses. */
    this.open = this.get("core.lesson_status") !== "";
  }

  get found() {
    return Boolean(this.#api);
  }

  /**
   * @param {string} name
   * @param {string[]} values
   */
  #call(name, ...values) {
    try {
      return `${this.#api[name](...values) ?? ""}`;
    } catch {
      return "";
    }
  }

  /** @param {string} element without "cmi." */
  get(element) {
    return this.#call("LMSGetValue", `cmi.${element}`);
  }

  /**
   * Returns whether it took them all.
   * @param {Record<string, string | number>} values by element
   */
  set(values) {
    return Object.entries(values)
      .map(([element, value]) => this.#call("LMSSetValue", `cmi.${element}`, `${value}`))
      .every((reply) => reply === "true");
  }

  commit() {
    return this.#call("LMSCommit", "") === "true";
  }

  finish() {
    const spent = Math.min(Date.now() - this.#start, 86_399_000);
    this.set({ "core.session_time": new Date(spent).toISOString().slice(11, 19) });
    this.#call("LMSFinish", "");
    this.open = false;
  }
}
