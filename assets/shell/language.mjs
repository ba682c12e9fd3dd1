/** The page's language. */

/** Another language takes a reload. What outlives the page need not end for that. */
export const switching = { now: false };
