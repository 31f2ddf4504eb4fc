// Asks for a direction, or whether to stop at the house. It lies beside the board, so that all the pits stay in view.
import { ArrowRight, Flag, Footprints, House, Lightbulb, X } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { goesLeft, type Move } from "../api/moves";
import { layout } from "../app/device";
import { announce } from "../app/notices";
import { settings } from "../app/settings";
import { joinSentences, plural, t } from "../app/texts";
import type { Geometry } from "../board/geometry";
import type { Choice } from "../table/boardState";
import { describeRows } from "../table/descriptions";
import { useKeys } from "../table/keys";
import type { TableProps } from "../table/Table";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { firstStep } from "./Route";

interface Props extends TableProps {
  geometry: Geometry;
  choice: Choice;
  /** The choice's moves, in their order on the screen. */
  ways: Move[];
  onChoose(move: Move): void;
  onPoint(move: Move | undefined): void;
}

const wayOfArrowKey: Record<string, number> = { arrowleft: 0, arrowup: 0, arrowright: 1, arrowdown: 1 };

export function Question(props: Props) {
  const { boardState, view, seats, geometry, choice, ways, chosen, badges, noteOn, onChoose, onPoint } = props;
  const box = useRef<HTMLFieldSetElement>(null);
  const atHouse = choice.stage === "house";
  const enters = view.previews[ways[0] ?? ""]?.enters;
  const focusWay = (way: number) =>
    box.current?.querySelectorAll<HTMLElement>(".way")[way]?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    const [element, shown] = [box.current, boardState.shownView];
    focusWay(0);
    if (atHouse && shown) announce(describeRows(shown, seats));
    return () => {
      if (document.activeElement === document.body || element?.contains(document.activeElement))
        document.querySelector<HTMLElement>(`[data-pit="${choice.pit}"]`)?.focus({ preventScroll: true });
    };
  }, []);
  useKeys((key, event) => {
    const way = wayOfArrowKey[key];
    const named = !atHouse && settings.peek().shortcuts && ways.find((move) => key === (goesLeft(move) ? "l" : "r"));
    if (way !== undefined) focusWay(way);
    else if (named && !event.repeat) onChoose(named);
    return way !== undefined || Boolean(named);
  }, true);

  const button = (move: Move, way: number) => {
    const { takes = 0, lands = "", text, question } = view.previews[move] ?? {};
    // Until the house has been reached, a direction stands for both of the moves that begin with it.
    const standsFor = (other?: Move) => other === move || (!atHouse && other !== undefined && other === question?.goOn);
    const gain = takes > 0 ? plural("fourrows.takes", takes) : t("fourrows.plain");
    const name = atHouse
      ? t(way === 0 ? "fourrows.stop" : "fourrows.goOn")
      : t(`fourrows.${enters ? "from" : "to"}.${goesLeft(move) ? "left" : "right"}`);
    const tagged = badges?.find((badge) => standsFor(badge.move))?.move;
    return (
      <button
        key={move}
        type="button"
        class={`way way-${way}`}
        data-move={move}
        onClick={() => onChoose(move)}
        onKeyDown={(event) => event.repeat && event.preventDefault()}
        onFocus={(event) => event.currentTarget.matches(":focus-visible") && onPoint(move)}
        onBlur={() => onPoint(undefined)}
        onPointerMove={(event) => event.pointerType === "mouse" && onPoint(move)}
        onPointerLeave={() => onPoint(undefined)}
      >
        <span class="sign" style={{ "--angle": `${atHouse ? 0 : firstStep(geometry, view, move).angle}rad` }}>
          <Icon shape={atHouse ? (way === 0 ? House : Footprints) : ArrowRight} />
        </span>
        <span class="spoken">
          {joinSentences(`${name}, ${move}.`, noteOn?.(move), text, t("fourrows.ends", { pit: lands }))}
        </span>
        <span aria-hidden="true">
          <b>{atHouse ? name : gain}</b>
          <small>{atHouse ? gain : [<Icon key="flag" shape={Flag} />, ` ${lands}`]}</small>
        </span>
        <span class="tags" aria-hidden="true">
          {standsFor(chosen) && (
            <span class="badge" data-badge="hint">
              <Icon shape={Lightbulb} />
            </span>
          )}
          {badges?.map(
            ({ kind, content, move: about }) =>
              tagged &&
              about === tagged && (
                <span key={kind} class="badge" data-badge={kind}>
                  {content}
                </span>
              ),
          )}
        </span>
      </button>
    );
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: this only keeps a click from the board
    <fieldset ref={box} class="move-question" data-stage={choice.stage} onClick={(event) => event.stopPropagation()}>
      <legend>{t(atHouse ? "fourrows.ask.house" : enters ? "fourrows.ask.end" : "fourrows.ask.direction")}</legend>
      {ways.map(button)}
      {layout.value === "desktop" && <p aria-hidden="true">{view.previews[choice.pointed ?? ""]?.text}</p>}
      <Button look="icon" icon={X} label={t("page.cancel")} onClick={() => boardState.dropChoice()} />
    </fieldset>
  );
}
