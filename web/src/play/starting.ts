// The ways in which a game begins.
import { gamePath, get, post, Refusal } from "../api/client";
import { gameOf } from "../api/notation";
import type { Game, NewGame, Seats, Setup, View } from "../api/types";
import { human } from "../app/names";
import { navigate } from "../app/router";
import { changeSettings, defaults, settings } from "../app/settings";

const visit = (game: Game, how: "push" | "replace") => navigate(`/game/${game.id}`, how);

/** Creates a game and goes to it. `leaving` is dropped from the history if nobody moved in it. */
async function begin(wish: NewGame, leaving: Game | undefined): Promise<Game> {
  const from = location.pathname;
  const game = await post<Game>("games", wish);
  if (location.pathname === from) visit(game, from === "/" || leaving?.moves === "" ? "replace" : "push");
  return game;
}

/** Starts a game, and remembers how it was set up for the next time. */
export async function startGame(setup: Setup, leaving?: Game, seeds?: string) {
  const { rules } = await begin({ ...setup, seeds }, leaving);
  changeSettings({ setup: { ...setup, rules } });
}

/** The setup of another game like this one. */
export function setupLike(game: Game, { south, north }: Seats = game): Setup {
  const { first, shuffled, rules } = settings.peek().setup;
  return { rules: game.rules, south, north, first, shuffled: shuffled && gameOf(rules) === gameOf(game.rules) };
}

export const rematch = (game: Game) =>
  begin({ rules: game.rules, position: game.start, south: game.north, north: game.south }, game);

/** Starts a game from a position, with a person to move against the level last met. */
export function playFrom({ rules, position, turn }: View) {
  const { south, north } = settings.peek().setup;
  const computer = [north, south].find(({ player }) => player !== human) ?? defaults.setup.north;
  return begin({ rules, position, south: computer, north: computer, [turn]: defaults.setup.south }, undefined);
}

const orNothing = (error: unknown) => {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
};

/** Goes on with the last game if it is unfinished, or else starts one like it. */
export async function resumeOrStart() {
  const { lastGame, setup } = settings.peek();
  const last = lastGame ? await get<Game>(gamePath(lastGame)).catch(orNothing) : undefined;
  if (location.pathname !== "/") return;
  if (last && !last.view.ending) return visit(last, "replace");
  // A saved setup may be one that this version refuses.
  if (!(await begin(setup, undefined).catch(orNothing))) await begin(defaults.setup, undefined);
}
