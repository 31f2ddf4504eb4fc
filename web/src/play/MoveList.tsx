import { splitMoves } from "../api/moves";
import { nameOf } from "../app/names";
import { t } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { moveNotation } from "../table/boardState";
import { moveNumber, type Round, roundsOf } from "../table/rounds";
import { visibleMovesAround } from "../table/visibleMoves";
import { Stepper } from "../ui/Stepper";
import { useScrollToCurrent } from "../ui/useScrollToCurrent";
import type { GameProps } from "./Actions";

export function MoveList({ controller, game, onDone }: GameProps) {
  const moves = splitMoves(game.moves);
  const shown = controller.viewedMoveCount.value ?? moves.length;
  const list = useScrollToCurrent<HTMLOListElement>([shown, game.moves]);

  const isVisible = visibleMovesAround(shown);
  const row = (round: Round, number: number) =>
    sides.some((side) => round[side].some((index) => isVisible(index + 1))) && (
      <li key={number}>
        <span aria-hidden="true">{moveNumber(number + 1, round.south.length > 0 ? "south" : "north")}</span>
        {sides.map((side) => (
          <span key={side}>{round[side].map((index) => move(side, index, number + 1))}</span>
        ))}
      </li>
    );
  const move = (side: Side, index: number, round: number) => {
    const pit = moveNotation(game.view, moves, index);
    const choose = () => {
      onDone?.();
      controller.viewMove(index + 1);
    };
    return (
      <button
        key={index}
        type="button"
        tabIndex={index + 1 === Math.max(shown, 1) ? 0 : -1}
        aria-current={index + 1 === shown ? "step" : undefined}
        aria-label={t("page.moves.entry", { move: round, name: nameOf(game, side), pit })}
        onClick={choose}
      >
        {pit}
      </button>
    );
  };

  return (
    <section class="moves" aria-label={t("page.moves")}>
      <div class="moves-head" aria-hidden="true">
        {sides.map((side) => (
          <bdi key={side} class={side}>
            {nameOf(game, side)}
          </bdi>
        ))}
      </div>
      {game.moves ? <ol ref={list}>{roundsOf(moves).map(row).filter(Boolean)}</ol> : <p>{t("page.moves.none")}</p>}
    </section>
  );
}

export function GameStepper({ controller, game }: GameProps) {
  const total = splitMoves(game.moves).length;
  const shown = controller.viewedMoveCount.value ?? total;
  const stepTo = (to: number) => (to !== shown && to >= 0 && to <= total ? () => controller.viewMove(to) : undefined);
  return (
    <Stepper
      first={stepTo(0)}
      back={stepTo(shown - 1)}
      forward={stepTo(shown + 1)}
      last={stepTo(total)}
      lastLabel={t("page.step.last")}
    />
  );
}
