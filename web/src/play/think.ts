import { gamePath, stream } from "../api/client";
import type { Choice, Game, Thought } from "../api/types";
import { ownEngine } from "../api/visitor";

/** Has the computer choose a move, without playing it. */
export async function think(game: Game, onProgress: (fraction: number) => void, abort: AbortSignal): Promise<Choice> {
  const take = (thought: Thought) => {
    if (thought.type === "progress") onProgress(thought.fraction);
    return thought.type === "move" ? thought : undefined;
  };
  const { id, revision, rules, start, moves, view } = game;
  return (await ownEngine())
    ? stream("choice", { rules, position: start, moves, playedOn: true, level: game[view.turn].player }, take, abort)
    : stream(`${gamePath(id)}/think`, { revision }, take, abort);
}
