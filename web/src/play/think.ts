import { stream } from "../api/client";
import type { StreamLine } from "../api/routes";
import { route } from "../api/routes";
import type { Choice, Game } from "../api/types";
import { localEngine } from "../api/visitor";

/** Asks the engine for the computer's move, without playing it. */
export async function think(game: Game, onProgress: (fraction: number) => void, abort: AbortSignal): Promise<Choice> {
  const onLine = (thought: StreamLine<"post", "choice" | "games/{id}/think">) => {
    if (thought.type === "progress") onProgress(thought.fraction);
    return thought.type === "move" ? thought : undefined;
  };
  const { id, revision, rules, start, moves, view } = game;
  return (await localEngine())
    ? stream("choice", { rules, position: start, moves, playedOn: true, level: game[view.turn].player }, onLine, abort)
    : stream(route("games/{id}/think", { id }), { revision }, onLine, abort);
}
