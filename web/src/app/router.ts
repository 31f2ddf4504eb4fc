import { batch, signal } from "@preact/signals";
import { isSite } from "../site/mode";
import { done, notice } from "./notices";

/** Past this length, a query goes after a "#", which no server or proxy sees. */
const maxQueryLength = 1500;

/** The address of the screen: a path, and perhaps a query. */
export const here = () =>
  isSite ? location.hash.slice(1) || "/" : location.pathname + (location.search || location.hash.replace("#", "?"));

/** What a link to a screen's address must say. A static host has the page at one path only. */
export const hrefOf = (to: string) => (isSite ? `#${to}` : to.length > maxQueryLength ? to.replace("?", "#") : to);

export const linkTo = (to: string) => new URL(hrefOf(to), location.href).href;

const pathOf = (address: string) => address.replace(/\?.*/s, "");

export const query = () => new URLSearchParams(here().slice(pathOf(here()).length));

export const path = signal(pathOf(here()));

/** Counts the changes of address, for screens that read more of it than the path. */
export const navigationCount = signal(0);

/** The address of a screen. Empty fields are left out, but for an empty "at", and the rest stay readable. */
export function addressOf(path: string, fields: Record<string, string | undefined>): string {
  const parts = Object.entries(fields)
    .filter(([name, value]) => value || (name === "at" && value === ""))
    .map(([name, value = ""]) => `${name}=${encodeURIComponent(value).replace(/%3A|%3D|%2C/g, decodeURIComponent)}`);
  return parts.length > 0 ? `${path}?${parts.join("&")}` : path;
}

/** Browsers limit how often the address may be replaced, so changes are throttled. */
const throttle = { pause: 350, timer: 0, waiting: "" };

function flush() {
  if (throttle.waiting) history.replaceState(null, "", hrefOf(throttle.waiting));
  throttle.waiting = "";
}

/** Updates the address to match the screen, without navigating, so that a reload or Back loses nothing. */
export function replaceAddress(to: string) {
  throttle.waiting = to === here() ? "" : to;
  if (throttle.timer || !throttle.waiting) return;
  flush();
  throttle.timer = window.setTimeout(() => {
    throttle.timer = 0;
    if (throttle.waiting) replaceAddress(throttle.waiting);
  }, throttle.pause);
}

function onAddressChange() {
  throttle.waiting = "";
  batch(() => {
    path.value = pathOf(here());
    navigationCount.value++;
    notice.value = "";
    done.value = undefined;
  });
}

addEventListener("popstate", onAddressChange);
addEventListener("beforeunload", flush);

/** Adds a history entry for the current address, before a screen replaces it. */
export function pushHistoryEntry() {
  flush();
  history.pushState(null, "", location.href);
}

export function navigate(to: string, how: "push" | "replace" = "push") {
  flush();
  history[how === "push" && to !== here() ? "pushState" : "replaceState"](null, "", hrefOf(to));
  onAddressChange();
}
