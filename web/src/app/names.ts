// What games, players and results are called.
import { gameOf, hasFourRows, optionsOf } from "../api/notation";
import type { Game, Live, Outcome, Seats, View } from "../api/types";
import { opponent, type Side, sides } from "../board/slots";
import { messages, t, textFor } from "./texts";

export const human = "human";
export const friend = "friend";

export const gameName = (rules: string) => textFor(`game.${gameOf(rules)}`);

/** What people who have not met the other games call this one, such as Mancala for Kalah. */
export const everydayName = (rules: string) => messages.value.texts[`page.known.${gameOf(rules)}`] ?? gameName(rules);

export const tagline = (rules: string) => textFor(`game.${gameOf(rules)}.tagline`);

export const isCustom = (rules: string) => Object.keys(optionsOf(rules)).some((option) => option !== "seeds");

export const playerName = (player: string) =>
  messages.value.texts[`player.${player}`] ?? t("player.level", { level: player });

/** The side of the one person who plays against the computer, or against a friend elsewhere. */
export function soleHumanSide(seats: Seats & { live?: Live; you?: Side }): Side | undefined {
  if (seats.you) return seats.you;
  if (seats.live) return seats.live.you || undefined;
  const people = sides.filter((side) => seats[side].player === human);
  return people.length === 1 ? people[0] : undefined;
}

/** Whether two computers play. */
export const isComputerOnly = (seats: Seats) => sides.every((side) => seats[side].player !== human);

/** Whether texts say "you" to this side. */
export const isYou = (seats: Seats, side: Side) => soleHumanSide(seats) === side && !seats[side].name;

export function nameOf(seats: Seats, side: Side): string {
  const { player, name } = seats[side];
  if (name) return name;
  if (isYou(seats, side)) return t("page.you");
  if (player === friend) return t("page.friend.absent");
  if (player === human) return t(`side.${side}`);
  const sameLevel = seats[opponent(side)].player === player;
  return sameLevel ? `${playerName(player)} (${t(`side.${side}`)})` : playerName(player);
}

/** The players' names for the server's sentences. Those never say "you", and name such a player by their side. */
export function namesInSentences(seats: Seats): Partial<Record<Side, string>> {
  const named = sides.filter(
    (side) =>
      seats[side].name ||
      (![human, friend].includes(seats[side].player) && seats[side].player !== seats[opponent(side)].player),
  );
  return Object.fromEntries(named.map((side) => [side, nameOf(seats, side)]));
}

/** A sentence about a side, in the second person where that side is "you". */
export function sentenceAbout(seats: Seats, side: Side, topic: Topic, values: Record<string, string | number> = {}) {
  return t(`page.${topic}.${isYou(seats, side) ? "you" : "named"}`, { name: nameOf(seats, side), ...values });
}

/** What a cue says, in the second person if it speaks of "you". */
export const cueText = (seats: Seats, cue: { text: string; you?: Record<string, string> }) =>
  sides.map((side) => isYou(seats, side) && cue.you?.[side]).find(Boolean) || cue.text;

type Topic = "turn" | "wins" | "played" | "moved" | "decided" | "pit" | "store" | "reserve" | "frontEmpty" | "stuck";

/** An event's game that was aborted may still count, as a forfeit. */
const inEvent = (seats: Seats & Partial<Game>) => Boolean(seats.live?.event);

export const describeWinner = (seats: Seats, { winner, ending }: Outcome) =>
  winner === "south" || winner === "north"
    ? sentenceAbout(seats, winner, "wins")
    : t(ending !== "aborted" ? "page.draw" : inEvent(seats) ? "page.unplayed" : "page.aborted");

/** Says who resigned, forfeited or ran out of time, if anyone did, since the score then does not tell who won. */
export function describeConcession(seats: Seats, { ending, winner }: Outcome): string | undefined {
  const loser = winner === "south" ? "north" : "south";
  if (!["resignation", "forfeit", "timeout"].includes(ending)) return undefined;
  if (ending === "resignation" && isYou(seats, loser)) return t("page.resigned.you");
  return textFor(`ending.${ending}`, { name: nameOf(seats, loser) });
}

export function describeEnding(seats: Seats, view: View): string {
  if (view.ending === "no-move") return sentenceAbout(seats, view.turn, "stuck");
  if (view.ending === "empty-row" && hasFourRows(view.board)) return sentenceAbout(seats, view.turn, "frontEmpty");
  if (view.ending === "aborted" && inEvent(seats)) return t("page.unplayed.note");
  return describeConcession(seats, view) ?? textFor(`ending.${view.ending}`);
}
