// What a saved game records beside its moves: how it ended, and the clocks.
import { joinMoves, sideOf } from "../api/moves";
import { describeEnding, describeWinner, nameOf } from "../app/names";
import { joinSentences } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { Clock } from "../friends/Clock";
import type { Study } from "./study";

/** The view of the saved game's end, if it is over and its last position is the selected one. */
function finalView({ game, node }: Study) {
  return game?.view.ending && game.moves === joinMoves(node.value.moves) ? game.view : undefined;
}

/** The result, at the last position. The moves alone do not show a resignation, a timeout or an agreement. */
export function describeResult(study: Study): string {
  const view = finalView(study);
  return view ? joinSentences(`${describeWinner(study.seats, view)}.`, describeEnding(study.seats, view)) : "";
}

/** The milliseconds that a side had left at the selected position, if the game records them. */
export function clockOf(study: Study, side: Side): number | undefined {
  const [node, final] = [study.node.value, finalView(study)];
  if ((node.parent ? node : node.children[0])?.clock === undefined) return undefined;
  if (final?.ending === "timeout" && final.winner !== side) return 0;
  const lastMove = node.path.findLast(({ move }) => sideOf(move) === side);
  const control = study.notes.tags.find(({ name }) => name === "TimeControl")?.value ?? "";
  const seconds = Number(lastMove ? lastMove.clock : /^(\d+)(\+|$)/.exec(control)?.[1]);
  return Number.isNaN(seconds) ? undefined : Math.round(1000 * seconds);
}

/** Both clocks in a line, for a screen that has no room for the players' badges. */
export function ClockLine({ study }: { study: Study }) {
  const clocks = sides.flatMap((side) => {
    const left = clockOf(study, side);
    return left === undefined ? (
      []
    ) : (
      <span key={side} class={side}>
        <bdi>{nameOf(study.seats, side)}</bdi> <Clock milliseconds={left} />
      </span>
    );
  });
  return clocks.length > 0 ? <small class="clocks">{clocks}</small> : null;
}
