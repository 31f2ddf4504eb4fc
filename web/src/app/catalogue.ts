import { signal } from "@preact/signals";
import { gameOf, optionsOf } from "../api/notation";
import type { Catalogue, Options } from "../api/types";

/** What the server offers. It is loaded before any screen is shown. */
export const catalogue = signal<Catalogue>({
  version: "",
  language: "en",
  languages: [],
  games: [],
  options: [],
  levels: [],
  bots: [],
  role: "owner",
  friends: false,
  limits: { name: 0, totalSeeds: 0 },
});

/** A guest at someone's home has one game, and no library. */
export const isGuest = () => catalogue.value.role === "guest";

/** The club of a pupil who plays only within it, or "". */
export const confinedTo = () => (catalogue.value.pupil?.outside ? "" : (catalogue.value.pupil?.club ?? ""));

/** What the person is called here, if they have an account. */
export const ownName = () => catalogue.value.pupil?.name ?? catalogue.value.account;

export const presetOf = (rules: string) => catalogue.value.games.find(({ name }) => name === gameOf(rules));

export const isFourRows = (rules: string) => presetOf(rules)?.fourRows ?? false;

/** Whether a four-row game has neither houses nor reserves, so that its board needs no places for them. */
export const hasBareBoard = (rules: string) => isFourRows(rules) && !presetOf(rules)?.start.south.house;

export const defaultOptionsOf = (rules: string): Options => presetOf(rules)?.options ?? {};

export const effectiveOptions = (rules: string): Options => ({ ...defaultOptionsOf(rules), ...optionsOf(rules) });

export const isBot = (player: string) => catalogue.value.bots.includes(player);

/** The level that is `steps` stronger, if there is one. The bots are a series of their own, which leads to the expert. */
export function levelAfter(player: string, steps: number): string | undefined {
  const { levels, bots } = catalogue.value;
  const series = isBot(player) ? [...bots, "expert"] : levels;
  return series.includes(player) ? series[series.indexOf(player) + steps] : undefined;
}
