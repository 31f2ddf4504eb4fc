// The site as an app: its offline copy, its updates, and how safe its games are.
import { signal } from "@preact/signals";
import { notice } from "../app/notices";
import { t } from "../app/texts";

/** A new version that is fully downloaded, and waits for the person to accept it. */
export const update = signal<ServiceWorker | undefined>(undefined);

export const worksOffline = signal(false);

/** Whether the browser has promised not to clear the games when it is short of space. */
export const persistent = signal(false);

/** The browser's offer to install the site, where it leaves that to the page. */
export const installPrompt = signal<{ prompt(): void } | undefined>(undefined);

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt.value = event as Event & { prompt(): void };
});

export async function registerServiceWorker() {
  void navigator.storage?.persisted().then((granted) => (persistent.value = granted));
  // There is none on a page without encryption, or where storage is denied.
  const registration = await navigator.serviceWorker?.register("sw.js").catch(() => undefined);
  if (!registration) return;
  const readState = () => {
    worksOffline.value = registration.active?.state === "activated";
    update.value = (registration.active && registration.waiting) || undefined;
    for (const worker of [registration.installing, registration.waiting, registration.active])
      worker?.addEventListener("statechange", readState);
  };
  readState();
  registration.addEventListener("updatefound", readState);
  // An installed app is seldom loaded afresh. With no network there is nothing to find.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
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
