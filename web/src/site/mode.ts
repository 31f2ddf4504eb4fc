/** The version of the static site, or undefined where the page comes from a server. */
export const siteVersion = document.documentElement.dataset.site;

export const isSite = siteVersion !== undefined;

/** The origin of the host that the static site names, if it does. */
export const siteHost = document.documentElement.dataset.host;

/** Not import.meta.url, since the bundler may put this module in a file of another folder. */
const entryScript = document.querySelector<HTMLScriptElement>("script[type=module]")?.src;

/** The address of a file that lies beside the page's first script. */
export const assetUrl = (name: string) => new URL(name, entryScript).href;
