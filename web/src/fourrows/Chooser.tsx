// The part of a four-row table that turns a pit into a move: the arrows on the board, the question under it, and their keys.
import { ArrowRight } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Move } from "../api/moves";
import { settings } from "../app/settings";
import type { Geometry } from "../board/geometry";
import { boxStyle } from "../board/PitButtons";
import { fourRowPits, letterOf, rowPits, sides } from "../board/slots";
import { useKeys } from "../table/keys";
import type { TableProps } from "../table/Table";
import { Icon } from "../ui/Icon";
import { chooseMove, choosePit } from "./choosing";
import { Question } from "./Question";
import { firstStep, Route } from "./Route";

interface Props extends TableProps {
  geometry: Geometry;
  pick(pit: string): void;
}

/** A digit is a pit of the front row, or after B of the back row. */
function usePitKeys({ boardState, view, pick }: Props) {
  const row = useRef(0);
  useKeys((key, event) => {
    const [chosenRow, number] = [row.current, Number(key)];
    const stage = boardState.choice.peek()?.stage;
    row.current = key === "b" ? 1 : 0;
    if (stage && key === "escape") boardState.dropChoice();
    else if (stage === "sowing") boardState.animator.skip();
    else if (!settings.peek().shortcuts) return false;
    else if (!(number >= 1 && number <= rowPits)) return key === "a" || key === "b";
    else if (!event.repeat)
      pick(letterOf(fourRowPits, sides.indexOf(view.turn) * fourRowPits + chosenRow * rowPits + number - 1));
    return true;
  }, true);
}

export function Chooser(props: Props) {
  const { boardState, view, geometry, open, chosen } = props;
  const latest = useRef(props);
  latest.current = props;
  const play = (move: Move) => latest.current.onPick(move);
  useLayoutEffect(() => {
    boardState.choose = (pit) => choosePit(boardState, pit, play);
    return () => {
      boardState.choose = undefined;
      boardState.dropChoice();
    };
  }, [boardState]);
  // A move that was chosen at the house and never played leaves the table open again.
  useLayoutEffect(() => {
    if (open ? boardState.chosenAtHouse : boardState.choice.peek()) boardState.dropChoice();
  }, [open]);
  usePitKeys(props);

  const choice = boardState.choice.value;
  const slot = boardState.pointed.value;
  const pointed = open && slot !== undefined ? view.previews[letterOf(fourRowPits, slot)]?.moves : undefined;
  // While a move is sown, the view is still that of the position before it.
  const marked = chosen && !boardState.sowing.value && !boardState.chosenAtHouse ? [chosen] : [];
  const onScreen = (move: Move) => {
    const { x, y } = firstStep(geometry, view, move).place.bowl;
    return geometry.upright ? y * 1000 + x : x * 1000 + y;
  };
  const ways = (choice?.moves ?? pointed ?? marked).toSorted((a, b) => onScreen(a) - onScreen(b));
  const shown = choice?.stage === "sowing" ? [] : choice?.pointed ? [choice.pointed] : ways;
  const choose = (move: Move) => void chooseMove(boardState, move, play);
  const point = (move: Move | undefined) => {
    const now = boardState.choice.peek();
    if (now && now.pointed !== move) boardState.choice.value = { ...now, pointed: move };
  };

  const handle = (move: Move, way: number) => {
    const { place, angle } = firstStep(geometry, view, move);
    return (
      // The question has the same choices for the keys and a screen reader.
      <div
        key={move}
        class={`handle way-${way}`}
        data-move={move}
        aria-hidden="true"
        style={{
          ...boxStyle(place.target),
          "--angle": `${angle}rad`,
          "--size": `${Math.min(geometry.pitch * 0.8, 60)}px`,
        }}
        onClick={(event) => {
          event.stopPropagation();
          choose(move);
        }}
        onPointerMove={(event) => event.pointerType === "mouse" && point(move)}
        onPointerLeave={() => point(undefined)}
      >
        <span>
          <Icon shape={ArrowRight} />
        </span>
      </div>
    );
  };
  return (
    <>
      <svg class="routes" viewBox={`0 0 ${geometry.width} ${geometry.height}`} aria-hidden="true">
        {shown.map((move) => (
          <Route
            key={move}
            geometry={geometry}
            view={view}
            move={move}
            way={ways.indexOf(move)}
            shared={shown.length > 1}
            endOnly={choice?.stage === "house"}
          />
        ))}
      </svg>
      {choice?.stage === "direction" && ways.map(handle)}
      {choice && choice.stage !== "sowing" && (
        <Question
          key={choice.stage + choice.pit}
          {...props}
          choice={choice}
          ways={ways}
          onChoose={choose}
          onPoint={point}
        />
      )}
    </>
  );
}
