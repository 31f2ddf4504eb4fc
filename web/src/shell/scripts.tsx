// The parts of the page that load after its first screen.
import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { catalogue, isGuest } from "../app/catalogue";
import { loadTexts } from "../app/language";
import { t } from "../app/texts";
import { assetUrl } from "../site/mode";
import { Button } from "../ui/Button";

let styles: Promise<unknown> | undefined;

const loadStyles = () =>
  new Promise((onload, onerror) => {
    const href = assetUrl("screens-styles.css");
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });

class Script<Exports> {
  private readonly state: Signal<Exports | "failed" | undefined> = signal(undefined);
  private loading: Promise<Exports | undefined> | undefined;

  constructor(private readonly fetch: () => Promise<Exports>) {}

  /** Resolves with nothing if the script cannot be fetched. */
  load() {
    styles ??= loadStyles();
    this.loading ??= Promise.all([this.fetch(), styles]).then(
      ([exports]) => (this.state.value = exports),
      () => {
        this.state.value = "failed";
        return undefined;
      },
    );
    return this.loading;
  }

  /** The script's exports, once it has come. This is for a part of a screen, which is left out until then. */
  get loaded(): Exports | undefined {
    void this.load();
    return this.state.value === "failed" ? undefined : this.state.value;
  }

  /** Renders something of the script's, once it has come. */
  render(content: (exports: Exports) => ComponentChildren) {
    void this.load();
    const state = this.state.value;
    return state === "failed" ? <LoadFailed /> : state && content(state);
  }
}

/** A browser does not fetch a script twice, so only a reload can help. */
const LoadFailed = () => (
  <main class="sheet dead-end">
    <h1>{t("page.deadEnd")}</h1>
    <p role="alert">{t("page.loadFailed")}</p>
    <Button look="primary" label={t("page.retry")} onClick={() => location.reload()} />
  </main>
);

export const study = new Script(() => import("../study/screens"));
export const library = new Script(() => import("../games/screens"));
export const puzzles = new Script(() => import("../puzzles/screens"));
export const courses = new Script(() => import("../learn/screens"));
export const setup = new Script(() => import("../play/screens"));

/** The texts wait for their script, so that they do not compete with the first board's downloads. */
async function withTexts<Exports>(script: Promise<Exports>, ...groups: Parameters<typeof loadTexts>) {
  const exports = await script;
  await loadTexts(...groups);
  return exports;
}

export const fourRows = new Script(() => withTexts(import("../fourrows/screens"), "fourrows"));
export const people = new Script(() => withTexts(import("../people/screens"), "host"));
export const events = new Script(() => withTexts(import("../events/screens"), "event", "host"));
export const clubs = new Script(() => withTexts(import("../clubs/screens"), "club", "event", "host"));

/** Fetches them all, so that every screen still opens after the connection is lost or the server is upgraded. */
export async function loadScripts() {
  for (const script of [setup, fourRows, library, puzzles, courses]) void script.load();
  if (catalogue.peek().friends) void people.load().then((loaded) => loaded?.checkInbox());
  if (!isGuest()) void events.load().then((loaded) => loaded?.sendWaitingResults());
  if (catalogue.peek().account) void clubs.load();
  (await study.load())?.saveStoredDrafts();
}
