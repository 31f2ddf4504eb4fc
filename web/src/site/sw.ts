// Keeps one whole version of the site for use with no network. internal/ui/site puts the list of files before this.
import { clientsClaim } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

declare const precached: { url: string; revision: string | null; sha256: string }[];
declare const self: {
  registration: { scope: string };
  clients: { matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
};

precacheAndRoute(
  // Some hosts add to a page as they serve it, so only the version's own folder is checked.
  precached.map(({ url, revision, sha256 }) => ({
    url,
    revision,
    integrity: revision ? undefined : `sha256-${sha256}`,
  })),
  { ignoreURLParametersMatching: [/./] },
);
clientsClaim();

// A new version takes over only when it is asked to and no other tab is open, which would lose its files.
addEventListener("message", async ({ ports }) => {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length <= 1;
  if (alone) await self.skipWaiting();
  ports[0]?.postMessage(alone);
});
