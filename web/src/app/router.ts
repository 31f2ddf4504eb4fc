import { batch, signal } from "@preact/signals";
import { isSite } from "../site/mode";
import { done, notice } from "./notices";

/** Past this length, a query goes after a "#", which no server or proxy sees. */
const longestQuery = 1500;

/** The address of the screen: a path, and perhaps a query. */
export const here = () =>
  isSite ? location.hash.slice(1) || "/" : location.pathname + (location.search || location.hash.replace("#", "?"));

/** What a link to a screen's address must say. A static host has the page at one path only. */
export const hrefOf = (to: string) => (isSite ? `#${to}` : to.length > longestQuery ? to.replace("?", "#") : to);

export const linkTo = (to: string) => new URL(hrefOf(to), location.href).href;

const pathOf = (address: string) => address.replace(/\?.*/s, "");

export const query = () => new URLSearchParams(here().slice(pathOf(here()).length));

export const path = signal(pathOf(here()));

/** Counts the changes of address, for screens that read more of it than the path. */
export const visits = signal(0);

/** The address of a screen. Empty fields are left out, but for an empty "at", and the rest stay readable. */
export function addressOf(path: string, fields: Record<string, string | undefined>): string {
  const parts = Object.entries(fields)
    .filter(([name, value]) => value || (name === "at" && value === ""))
    .map(([name, value = ""]) => `${name}=${encodeURIComponent(value).replace(/%3A|%3D|%2C/g, decodeURIComponent)}`);
  return parts.length > 0 ? `${path}?${parts.join("&")}` : path;
}

/** Browsers refuse to rewrite the address many times a second, so the latest may have to wait. */
const rewriting = { pause: 350, timer: 0, waiting: "" };

function flush() {
  if (rewriting.waiting) history.replaceState(null, "", hrefOf(rewriting.waiting));
  rewriting.waiting = "";
}

/** Changes the address to say more exactly what is shown already, so that a reload or Back loses nothing. */
export function rewriteAddress(to: string) {
  rewriting.waiting = to === here() ? "" : to;
  if (rewriting.timer || !rewriting.waiting) return;
  flush();
  rewriting.timer = window.setTimeout(() => {
    rewriting.timer = 0;
    if (rewriting.waiting) rewriteAddress(rewriting.waiting);
  }, rewriting.pause);
}

function arrive() {
  rewriting.waiting = "";
  batch(() => {
    path.value = pathOf(here());
    visits.value++;
    notice.value = "";
    done.value = undefined;
  });
}

addEventListener("popstate", arrive);
addEventListener("beforeunload", flush);

/** Leaves the present address in the history, for a screen that is about to rewrite it. */
export function markPlace() {
  flush();
  history.pushState(null, "", location.href);
}

export function navigate(to: string, how: "push" | "replace" = "push") {
  flush();
  history[how === "push" && to !== here() ? "pushState" : "replaceState"](null, "", hrefOf(to));
  arrive();
}
