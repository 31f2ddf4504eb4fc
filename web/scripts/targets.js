/** The oldest browsers that the page works in. */
export const targets = { chrome: 111, firefox: 121, safari: 16.4 };
