// The site as an app: its offline copy, its updates, and what it asks of the browser.
import { signal } from "@preact/signals";
import { notice } from "../app/notices";
import { sleep } from "../app/tasks";
import { t } from "../app/texts";

/** A new version that is fully downloaded, and waits for the person to accept it. */
export const update = signal<ServiceWorker | undefined>(undefined);

/** How the copy for use with no network stands. After "failed", it is tried again. */
export const offlineCopy = signal<"loading" | "ready" | "failed" | "unavailable">("loading");

/** Whether the browser has promised not to clear the games when it is short of space. */
export const persistent = signal(false);

/** The browser's offer to install the site, where it leaves that to the page. */
export const installPrompt = signal<{ prompt(): void } | undefined>(undefined);

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt.value = event as Event & { prompt(): void };
});

const firstRetryDelay = 2000;
const longestRetryDelay = 300_000;

/** Keeps trying until there is an offline copy. Each try fetches only the files that are still missing. */
export async function registerServiceWorker() {
  void navigator.storage?.persisted().then((granted) => (persistent.value = granted));
  // There is none on a page without encryption.
  if (!navigator.serviceWorker) {
    offlineCopy.value = "unavailable";
    return;
  }
  for (let delay = firstRetryDelay; ; delay = Math.min(2 * delay, longestRetryDelay)) {
    try {
      return followUpdates(await install());
    } catch (error) {
      const denied = error instanceof DOMException && error.name === "SecurityError";
      offlineCopy.value = denied ? "unavailable" : "failed";
    }
    await waitToRetry(delay);
  }
}

/** Resolves once a service worker has every file, and rejects if one of them does not arrive. */
async function install(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register("sw.js");
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("the offline copy is incomplete");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** Waits for a delay, or until the connection or the person comes back. */
async function waitToRetry(delay: number) {
  const wait = new AbortController();
  addEventListener("online", () => wait.abort(), { signal: wait.signal });
  document.addEventListener("visibilitychange", () => document.hidden || wait.abort(), { signal: wait.signal });
  await sleep(delay, wait.signal);
  wait.abort();
}

function followUpdates(registration: ServiceWorkerRegistration) {
  offlineCopy.value = "ready";
  const readState = () => {
    update.value = registration.waiting ?? undefined;
    for (const worker of [registration.installing, registration.waiting])
      worker?.addEventListener("statechange", readState);
  };
  readState();
  registration.addEventListener("updatefound", readState);
  // An installed app is seldom loaded afresh. With no network there is nothing to find.
  const lookForUpdate = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
}

export function applyUpdate() {
  const { port1, port2 } = new MessageChannel();
  const reload = () => location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", reload);
  port1.onmessage = ({ data: taken }) => {
    if (taken) return;
    navigator.serviceWorker.removeEventListener("controllerchange", reload);
    notice.value = t("page.update.tabs");
  };
  update.peek()?.postMessage("take over", [port2]);
}

let asked = false;

/** Some browsers ask the person, so this waits until there is something to keep. */
export function askToPersist() {
  if (!asked) void navigator.storage?.persist().then((granted) => (persistent.value = granted));
  asked = true;
}
