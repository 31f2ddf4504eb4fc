import { signal } from "@preact/signals";
import { get, patch, post } from "../api/client";
import type { Setup } from "../api/types";
import { isGuest } from "./catalogue";
import { showError } from "./notices";

export const choices = {
  theme: ["auto", "light", "dark", "contrast"],
  speed: ["slow", "normal", "fast", "instant"],
  labels: ["auto", "numbers", "distance", "side", "letters"],
  direction: ["auto", "anticlockwise", "clockwise"],
} as const;

type Choices = { -readonly [Name in keyof typeof choices]: (typeof choices)[Name][number] };

export interface Settings extends Choices {
  /** Empty for the browser's language. */
  language: string;
  sound: boolean;
  turned: boolean;
  coach: boolean;
  pause: boolean;
  shortcuts: boolean;
  /** What friends were last shown as this person's name. */
  name: string;
  /** How the last game was set up, and its id. */
  setup: Setup;
  lastGame: string;
  /** The person has chosen a bot other than the one that fits their rating, so it does not change with that. */
  opponentChosen: boolean;
  /** The games in which every numbered step is solved, with spaces between. */
  learned: string;
  /** The steps that are solved, as in "awari.0 awari.fork". */
  solved: string;
  /** The game whose puzzles were last chosen. */
  puzzles: string;
  explorer: boolean;
  /** What was last chosen for playing people. */
  lobbyGame: string;
  rated: boolean;
}

export const defaults: Settings = {
  language: "",
  theme: "auto",
  speed: "normal",
  labels: "auto",
  direction: "auto",
  sound: true,
  turned: false,
  coach: false,
  pause: false,
  shortcuts: true,
  name: "",
  setup: {
    rules: "awele",
    first: "south",
    shuffled: false,
    south: { player: "human", name: "" },
    north: { player: "bot1", name: "" },
  },
  lastGame: "",
  opponentChosen: false,
  learned: "",
  solved: "",
  puzzles: "",
  explorer: false,
  lobbyGame: "",
  rated: true,
};

export const settings = signal(defaults);

/** Replaces each saved value of the wrong type with its default, since another version may have saved it. */
function withDefaults<T>(saved: unknown, fallback: T, allowed?: readonly unknown[]): T {
  if (typeof saved !== typeof fallback || saved === null || allowed?.includes(saved) === false) return fallback;
  if (typeof fallback !== "object") return saved as T;
  const fields = Object.entries(fallback as object).map(([name, value]) => [
    name,
    withDefaults((saved as Record<string, unknown>)[name], value, choices[name as keyof Choices]),
  ]);
  return Object.fromEntries(fields);
}

/** The server stores nothing for a guest, so their settings go in localStorage, where that is allowed. */
const guestKey = "sower.guest.1";
const guestSettings = async () => JSON.parse(localStorage.getItem(guestKey) ?? "null");
const saveGuestSettings = async () => localStorage.setItem(guestKey, JSON.stringify(settings.peek()));

export async function loadSettings() {
  settings.value = withDefaults(
    await (isGuest() ? guestSettings().catch(() => {}) : get("settings").catch(showError)),
    defaults,
  );
}

let saving: Promise<unknown> = Promise.resolve();

/** Resolves once every change so far has been sent. */
export const settingsSaved = () => saving;

export function changeSettings(change: Partial<Settings>) {
  settings.value = { ...settings.peek(), ...change };
  if (isGuest()) return void saveGuestSettings().catch(() => {});
  // One at a time, so that the last choice is the one that is kept.
  saving = saving.then(() => patch("settings", change)).catch(showError);
}

/** The server adds the step to its own list, which another tab or the terminal may have made longer. */
export function addSolvedStep(id: string) {
  const including = (ids: string) => [...new Set(`${settings.peek().solved} ${ids}`.trim().split(" "))].join(" ");
  if (isGuest()) return changeSettings({ solved: including(id) });
  const add = (ids: string) => (settings.value = { ...settings.peek(), solved: including(ids) });
  add(id);
  saving = saving.then(async () => add((await post("solved-steps", { id })).solved)).catch(showError);
}

export type Switch = { [Name in keyof Settings]: Settings[Name] extends boolean ? Name : never }[keyof Settings];

export const toggle = (name: Switch) => changeSettings({ [name]: !settings.peek()[name] });
