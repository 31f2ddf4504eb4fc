// The ways in which a game begins.

import { signal } from "@preact/signals";
import { ApiError, get, post, randomKey } from "../api/client";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import type { Control, Game, NewGame, Seats, Setup, View } from "../api/types";
import { isFourRows, isGuest } from "../app/catalogue";
import { friend, human, soleHumanSide } from "../app/names";
import { navigate, path } from "../app/router";
import { changeSettings, defaults, settings } from "../app/settings";
import { firstPlayersSide, isBetweenGames, termsOf } from "./match";
import { fitted } from "./rating";

/** What has been chosen beside a game for the next one: the seeds that were typed, and a level. */
export const nextGameChoices = signal<{ seeds?: string; game?: string; seats?: Seats }>({});

/** The person has asked to play a friend, and is shown how. */
export const inviting = signal(false);

/** The ID of the game that was last begun in this tab. */
export const justStarted = signal("");

export const hasFriend = ({ south, north }: Seats) => south.player === friend || north.player === friend;

export const seatsAfter = (game: Game): Seats =>
  (nextGameChoices.value.game === game.id && nextGameChoices.value.seats) || (game.live ? settings.peek().setup : game);

/** The address that leads on to the last game, or to a new one. */
const resumePath = "/play";

const openGame = (game: Game, how: "push" | "replace") => navigate(`/game/${game.id}`, how);

/** Goes to the next game of a match. Both the answer to a request and a live update may lead there. */
export function openNextGame(id: string) {
  justStarted.value = id;
  if (path.peek() !== `/game/${id}`) navigate(`/game/${id}`);
}

/** Creates a game and goes to it. `leaving` is dropped from the history if nobody moved in it. */
async function createAndOpen(request: NewGame, leaving: Game | undefined): Promise<Game> {
  const from = path.peek();
  const game = await post("games", { ...request, key: randomKey() });
  justStarted.value = game.id;
  if (path.peek() === from)
    openGame(game, from === resumePath || (leaving?.moves === "" && !leaving.live) ? "replace" : "push");
  return game;
}

/** Starts a game, and remembers how it was set up for the next time. */
export async function startGame(setup: Setup, leaving?: Game, seeds?: string) {
  const { rules } = await createAndOpen({ ...setup, seeds: isFourRows(setup.rules) ? undefined : seeds }, leaving);
  nextGameChoices.value = {};
  const { south, north, first, shuffled } = setup;
  changeSettings({ setup: { rules, south, north, first, shuffled } });
}

/** Starts a game with a seat free. It is not remembered, so that nobody comes back to a new invitation. */
export async function invite(setup: Setup, clock: Control | undefined, leaving: Game) {
  await createAndOpen({ ...setup, clock }, leaving);
  inviting.value = false;
  changeSettings({ name: setup.south.name || setup.north.name });
}

/** The setup of another game like this one. */
export function setupLike(game: Game, { south, north }: Seats = seatsAfter(game)): Setup {
  const { first, shuffled, rules } = settings.peek().setup;
  const seats = !game.live && firstPlayersSide(game) === "north" ? { south: north, north: south } : { south, north };
  return {
    rules: game.rules,
    ...seats,
    first: firstSideIn(gameOf(game.rules), seats, first),
    shuffled: shuffled && gameOf(rules) === gameOf(game.rules),
    ...termsOf(game),
  };
}

function firstSideIn(game: string, seats: Seats, chosen: Setup["first"]): Setup["first"] {
  if (game === "congkak") return soleHumanSide(seats) ?? chosen; // the computer would win in its first turn
  return game === "bao" && chosen === "north" ? "south" : chosen; // whoever began has been seated as South
}

export function rematch(game: Game) {
  const { south, north } = seatsAfter(game);
  // After a match or a swap, the server knows whose turn it is to begin.
  return createAndOpen({ rematch: game.id, ...(!game.match && !game.swap && { south: north, north: south }) }, game);
}

function lastComputer() {
  const { south, north } = settings.peek().setup;
  return [north, south].find(({ player }) => player !== human) ?? defaults.setup.north;
}

/** Starts a game from a position between some players, or else with a person to move against the level last met. */
export function playFrom({ rules, position, turn }: View, players?: Seats) {
  if (players) return createAndOpen({ rules, position, south: players.south, north: players.north }, undefined);
  const computer = lastComputer();
  return createAndOpen({ rules, position, south: computer, north: computer, [turn]: defaults.setup.south }, undefined);
}

const ignoreApiError = (error: unknown) => {
  if (!(error instanceof ApiError)) throw error;
  return undefined;
};

/** Starts a game like the last one that was set up. */
export async function startUsualGame() {
  const [from, { setup }] = [path.peek(), settings.peek()];
  // A saved setup may be one that this version refuses.
  const wanted = (await fitted(setup).catch(ignoreApiError)) ?? setup;
  if (path.peek() !== from) return;
  if (!(await createAndOpen(wanted, undefined).catch(ignoreApiError))) await createAndOpen(defaults.setup, undefined);
}

/** Starts one of the named games under its usual rules. The person begins, against the computer that they last met. */
export async function startNamedGame(rules: string) {
  await startGame(await fitted({ ...defaults.setup, rules, north: lastComputer() }));
}

/** Goes on with the last game if it is unfinished, or else starts one like it. */
export async function resumeOrStart() {
  if (path.peek() === "/friend") inviting.value = true;
  if (path.peek() !== resumePath) navigate(resumePath, "replace");
  const { lastGame } = settings.peek();
  const last = lastGame ? await get(route("games/{id}", { id: lastGame })).catch(ignoreApiError) : undefined;
  if (path.peek() !== resumePath) return;
  if (last && (isGuest() || ((!last.view.ending || isBetweenGames(last)) && last.live?.you !== "")))
    openGame(last, "replace");
  else await startUsualGame();
}
