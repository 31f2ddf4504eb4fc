// What is said about a match and about the swap.
import { sideOf, splitMoves } from "../api/moves";
import type { Game, Match, Seats, Setup } from "../api/types";
import { formatNumber } from "../app/format";
import { isYou, nameOf } from "../app/names";
import { joinSentences, t } from "../app/texts";
import { opponent, type Side } from "../board/slots";

/** Points as players write them, such as 2½. */
export const formatPoints = (points: number) =>
  points % 1 === 0 ? formatNumber(points) : `${points < 1 ? "" : formatNumber(Math.floor(points))}½`;

export const describeMatchPlace = ({ kind, number, sets }: Match) => t(`page.match.place.${kind}`, { number, sets });

export const describeMatchWinner = (seats: Seats, { winner }: Match) =>
  winner === "south" || winner === "north"
    ? t(`page.match.wins.${isYou(seats, winner) ? "you" : "named"}`, { name: nameOf(seats, winner) })
    : t("page.match.drawn");

/** Whether a match is undecided, and waits for its next game. */
export const isBetweenGames = ({ match }: { match?: Match }) => Boolean(match?.canContinue && !match.winner);

/** Where the player who began as South now sits. */
export const firstPlayersSide = ({ match, swap }: Game): Side => match?.first ?? (swap?.taken ? "north" : "south");

/** A game as it was seated for a side's latest move among its first so many, since a swapped turn was the other player's. */
export function seatsWhenPlayed(game: Game, side: Side, count?: number): Game {
  if (!game.swap?.taken) return game;
  const movers = splitMoves(game.moves).slice(0, count).map(sideOf);
  if (!movers.slice(0, movers.lastIndexOf(side)).every((mover) => mover === side)) return game;
  const { south, north, live } = game;
  return { ...game, south: north, north: south, live: live?.you ? { ...live, you: opponent(live.you) } : live };
}

/** The terms of another game like this one. */
export const termsOf = ({ match, swap }: Game): Pick<Setup, "match" | "swap"> => ({
  match: match && { kind: match.kind, sets: match.sets },
  swap: swap && true,
});

export const describeTerms = ({ match, swap }: Game) =>
  joinSentences(match && t(`page.match.terms.${match.kind}`, { sets: match.sets }), swap && t("page.swap.note"));

/** Tells of the answer to the swap that has just been given, unless it was the person's own refusal. */
export function describeSwapAnswer(game: Game): string | undefined {
  const { turn } = game.view;
  if (!game.swap?.taken) {
    const isOwn = game.live ? game.live.you === turn : !game.computerToMove;
    return isOwn ? undefined : t("page.swap.kept", { name: nameOf(game, turn) });
  }
  const side = opponent(turn);
  return t(`page.swap.taken.${isYou(game, side) ? "you" : "named"}`, {
    name: nameOf(game, side),
    side: t(`side.${side}`),
  });
}
