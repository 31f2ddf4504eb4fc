/** The version of the static site, or undefined where the page comes from a server. */
export const siteVersion = document.documentElement.dataset.site;

export const isSite = siteVersion !== undefined;

/** The address of a file that lies beside the page's script. */
export const assetUrl = (name: string) => new URL(name, import.meta.url).href;
