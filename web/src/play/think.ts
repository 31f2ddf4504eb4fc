import { gamePath, stream } from "../api/client";
import type { Choice, Game, Thought } from "../api/types";
import { localEngine } from "../api/visitor";

/** Asks the engine for the computer's move, without playing it. */
export async function think(game: Game, onProgress: (fraction: number) => void, abort: AbortSignal): Promise<Choice> {
  const onLine = (thought: Thought) => {
    if (thought.type === "progress") onProgress(thought.fraction);
    return thought.type === "move" ? thought : undefined;
  };
  const { id, revision, rules, start, moves, view } = game;
  return (await localEngine())
    ? stream("choice", { rules, position: start, moves, playedOn: true, level: game[view.turn].player }, onLine, abort)
    : stream(`${gamePath(id)}/think`, { revision }, onLine, abort);
}
