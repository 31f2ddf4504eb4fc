// A person's playing rating, which the server works out from their games against the bots.
import { get, post } from "../api/client";
import { route } from "../api/routes";
import type { Game, Rating, Seats, Setup } from "../api/types";
import { isBot, isGuest } from "../app/catalogue";
import { soleHumanSide } from "../app/names";
import { settings } from "../app/settings";
import { opponent, type Side, sides } from "../board/slots";

/** The side of the bot that a person plays, if they do. */
export function botSide(seats: Seats): Side | undefined {
  const person = soleHumanSide(seats);
  return person && isBot(seats[opponent(person)].player) ? opponent(person) : undefined;
}

/** Seats the bot that fits a rating in place of the one that the person plays. */
export function withFittingBot<S extends Seats>(seats: S, rating: Rating | undefined): S {
  const side = botSide(seats);
  return side && rating ? { ...seats, [side]: { player: rating.opponent, name: "" } } : seats;
}

/** Gives a setup the bot that fits, unless the person has chosen their opponent. */
export async function fitted(setup: Setup): Promise<Setup> {
  if (settings.peek().opponentChosen || isGuest() || !botSide(setup)) return setup;
  return withFittingBot(setup, await get(route("rating", { game: setup.rules })));
}

/** Records that the person gets a hint or an analysis, so that the game cannot raise their rating. */
export async function noteHelp(game: Game) {
  if (!game.view.ending && (isBot(game.opponent) || sides.some((side) => isBot(game[side].player))))
    await post(route("games/{id}/assisted", { id: game.id }), {});
}
