// How likely the browser is to lose the site's library, and when to remind the person of that.
import { computed } from "@preact/signals";
import { get } from "../api/client";
import { storageError } from "../api/engine";
import { route } from "../api/routes";
import { LocalRecords } from "../app/localRecords";
import { settings } from "../app/settings";
import { persistent } from "./install";

/** Only Apple's systems have this. There, an installed site does not share the browser's storage. */
const { standalone } = navigator as { standalone?: boolean };

export const isSeparateApp = standalone === true;

export const canMoveToApp = standalone === false;

/** WebKit erases a site after seven days of browsing without a visit, unless it is installed. */
const erasesUnusedSites = canMoveToApp || navigator.vendor.startsWith("Apple");

/** The last part of the key of the text that says how safe the games are. "none" means that nothing is saved. */
export const safety = computed(() => {
  if (storageError.value) return "none";
  if (isSeparateApp) return "app";
  if (persistent.value) return "kept";
  return erasesUnusedSites ? "week" : "frail";
});

/** This many games, puzzles and lesson steps that are in no copy are worth a reminder. So is one tournament. */
const worthSaving = 3;
const quietPeriod = 14 * 24 * 3600 * 1000;

const records = new LocalRecords<{ at: number }>("sower.reminder.1");
const key = records.keyOf("postponed");

/** Notes that the person has saved a copy, or does not want to now. */
export const postponeReminder = () => records.put(key, { at: Date.now() });

/** Counts what has changed since a time, and stops counting games at `worthSaving`. */
async function changesSince(time: number): Promise<number> {
  const [{ games }, { attempts }, { events }] = await Promise.all([
    get(route("games", { limit: String(worthSaving) })),
    get("progress"),
    get("events"),
  ]);
  // Lessons have no dates, so they count only until the first copy.
  const lessonSteps = time > 0 ? 0 : settings.peek().solved.split(" ").filter(Boolean).length;
  return (
    games.filter(({ updated }) => new Date(updated).getTime() > time).length +
    attempts.filter(({ last }) => last * 1000 > time).length +
    events.filter(({ updated, deleted }) => updated > time && !deleted).length * worthSaving +
    lessonSteps
  );
}

/** What the person should be offered now: to save a copy, to open one in a new app, or nothing. */
export async function dueReminder(): Promise<"save" | "open" | undefined> {
  const postponedAt = records.get(key)?.at ?? 0;
  if (safety.peek() === "app") return postponedAt === 0 && (await changesSince(0)) === 0 ? "open" : undefined;
  if (safety.peek() !== "week" || Date.now() - postponedAt < quietPeriod) return undefined;
  return (await changesSince(postponedAt)) >= worthSaving ? "save" : undefined;
}
