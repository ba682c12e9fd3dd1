/** Dash's own React, and the hooks that tie a widget to the state. */

import { page } from "../run/page.mjs";
import { changed, flush, subscribe } from "../run/store.mjs";
import { context } from "../words.mjs";

/** @import { JSX, ReactElement, ReactNode } from "react" */

/** @type {typeof import("react")} */
export const React = /** @type {any} */ (window).React;
export const { createElement: h, useEffect, useRef, useState } = React;

/**
 * `html.div(properties, ...children)`, as in Dash.
 * @type {{[Tag in keyof JSX.IntrinsicElements]: (
 *   properties: JSX.IntrinsicElements[Tag] & Record<`data-${string}`, unknown>,
 *   ...children: ReactNode[]) => ReactElement}}
 */
export const html = new Proxy(/** @type {any} */ ({}), {
  get: (_, tag) => h.bind(null, /** @type {any} */ (tag)),
});

/** @param {ReactNode[]} children */
export const together = (...children) => h(React.Fragment, {}, ...children);

/**
 * What `derive` makes of the state. The widget is drawn again only when that differs, as JSON.
 * @template T
 * @param {() => T} derive
 * @returns {T}
 */
export function useDerived(derive) {
  // Another task has other words.
  const snapshot = () => JSON.stringify([derive() ?? null, context.task()]);
  return JSON.parse(React.useSyncExternalStore(subscribe, snapshot))[0];
}

/**
 * The same of the session, and null until there is one.
 * @template T
 * @param {(session: Session) => T} derive
 */
export function useSession(derive) {
  return useDerived(() => page.session && derive(page.session));
}

/**
 * A handler that changes the session. React puts an input's value back unless it hears at once.
 * @param {(session: Session, element: HTMLInputElement) => unknown} change
 */
export function act(change) {
  return (/** @type {{currentTarget: any}} */ { currentTarget }) => {
    if (page.session) change(page.session, currentTarget);
    flush();
  };
}

/**
 * A ref for an element, and that element's size.
 * @returns {[import("react").RefObject<any>, {width: number, height: number}]}
 */
export function useRoom() {
  const element = useRef(/** @type {Element | null} */ (null));
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setRoom(contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, room];
}

/** @type {Map<string | symbol, (properties: object) => ReactElement>} */
const registered = new Map();

/**
 * Lets Python place these; see `components/page/widgets.py`. A page loads only those that it has.
 * @param {Record<string, (properties: any) => ReactNode>} widgets
 * @param {object} [owner] properties that Python cannot give, such as the lesson that they show
 */
export function register(widgets, owner = {}) {
  for (const [name, widget] of Object.entries(widgets))
    registered.set(name, (properties) => h(widget, { ...properties, ...owner }));
  changed();
}

// Dash looks a component up here as it lays the page out. One that comes later appears then.
/** @type {any} */ (window).vfnn = new Proxy(/** @type {any} */ ({}), {
  get(places, name) {
    places[name] ??= (/** @type {object} */ properties) =>
      useDerived(() => registered.has(name)) && registered.get(name)?.(properties);
    return places[name];
  },
});
