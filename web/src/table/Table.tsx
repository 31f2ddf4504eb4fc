// Connects a BoardState to the board widget, with the player's settings.

import { FastForward } from "lucide";
import type { ComponentChildren } from "preact";
import { type Move, splitMoves } from "../api/moves";
import { claimsIn, closedIn, hasFourRows, slotOfSpot } from "../api/notation";
import type { Preview, Seats, View } from "../api/types";
import { hasBareBoard } from "../app/catalogue";
import { layout } from "../app/device";
import { settings } from "../app/settings";
import { joinSentences, messages, t } from "../app/texts";
import { type Badge, Board } from "../board/Board";
import { PitButtons } from "../board/PitButtons";
import { letterOf, ownerOf, type Side, type Slot } from "../board/slots";
import { fourRows } from "../shell/scripts";
import { Button } from "../ui/Button";
import { type BoardState, labelStyle, pitsPerSide, showsParity } from "./boardState";
import { coachBadges } from "./coach";
import { describeSlot } from "./descriptions";
import { useClockwise } from "./direction";

export interface TableProps {
  boardState: BoardState;
  view: View;
  seats: Seats;
  near: Side;
  /** The board lies across the screen even on a phone that is held upright. */
  flat?: boolean;
  /** A person may move now. */
  open: boolean;
  /** The coach is off, whatever the settings say. */
  hideCoach?: boolean;
  /** The move that the computer is about to play, or hints at. */
  chosen?: string;
  /** The pits that a reason names. */
  named?: string[];
  /** Marks to show in place of the coach's, and what a screen reader says of a pit for them. */
  badges?: Badge[];
  noteOn?(move: Move): string | undefined;
  /** Gets a whole move while the table is open, and otherwise the pit that was picked. */
  onPick(move: Move): void;
  onTap(): void;
  children?: ComponentChildren;
}

/** The preview of the move or the pit that is pointed at, if it belongs to the side to move. */
export function pointedPreview(boardState: BoardState): Preview | undefined {
  const [view, slot, choice] = [boardState.view.value, boardState.pointed.value, boardState.choice.value];
  if (choice)
    return view?.previews[choice.pointed ?? (choice.stage === "direction" ? choice.pit : (choice.moves[0] ?? ""))];
  if (!view || slot === undefined || ownerOf(pitsPerSide(view), slot) !== view.turn) return undefined;
  return view.previews[letterOf(pitsPerSide(view), slot)];
}

/** Keeps, for each pit, the badges of the first of its moves that has any. */
const oneMoveEach = (badges: Badge[]) =>
  badges.filter(({ slot, move }) => !move || move === badges.find((other) => other.slot === slot && other.move)?.move);

export function Table(props: TableProps) {
  const { boardState, view, seats, near, chosen, noteOn, onPick, onTap, children } = props;
  const clockwise = useClockwise(view.rules);
  const coach = settings.value.coach && !props.hideCoach;
  const pits = pitsPerSide(view);
  const slots = (...spots: (string | false | undefined)[]) =>
    spots.flatMap((spot) => (spot ? slotOfSpot(pits, spot) : []));
  const choice = boardState.choice.value;
  // Once a move has been begun, the board is about that move alone.
  const open = props.open && !choice;
  const playable = slots(...(open ? splitMoves(view.legal) : []));
  const pointed = playable.find((slot) => slot === boardState.pointed.value);
  const preview = pointed === undefined ? undefined : pointedPreview(boardState);
  const refused = boardState.refusal.value?.slot;
  const outOfPlay = [...claimsIn(view.board), ...closedIn(view.board)];
  const Chooser = hasFourRows(view.board) && fourRows.loaded?.Chooser;

  const badges = choice ? [] : oneMoveEach(props.badges ?? (open && coach && !preview ? coachBadges(view) : []));
  if (!Chooser)
    for (const slot of slots(preview?.lands)) badges.push({ slot, kind: "lands", content: t("page.lastSeed") });

  const describe = (slot: Slot) => {
    const pit = slot < 2 * pits ? letterOf(pits, slot) : "";
    const mine = open && ownerOf(pits, slot) === view.turn;
    const threatened = mine && coach && view.threats.some((threat) => threat.pit === pit);
    const { moves = [pit], text } = view.previews[pit] ?? {};
    return joinSentences(
      describeSlot(choice ? (boardState.shownView ?? view) : view, seats, slot),
      mine && moves.length === 1 && noteOn?.(moves[0] ?? pit),
      mine && text,
      threatened && `${t("page.coach.threat")}.`,
    );
  };
  const pick = (pit: string) => (props.open && boardState.choose ? boardState.choose(pit) : onPick(pit));

  return (
    <Board
      animator={boardState.animator}
      name={t("page.board")}
      controls={(places) => (
        <PitButtons
          key={pits}
          pits={pits}
          places={places}
          near={near}
          playable={playable}
          describe={describe}
          onPick={(slot) => pick(letterOf(pits, slot))}
          onPoint={(slot) => boardState.point(slot)}
        />
      )}
      orientation={{ near, clockwise, upright: layout.value === "upright" && !props.flat }}
      labels={labelStyle(view.rules)}
      parity={showsParity(view.rules)}
      bare={hasBareBoard(view.rules)}
      active={boardState.mover}
      rings={{
        last: choice ? [] : slots(boardState.recentMoves.value.at(-1)?.move),
        playable,
        barred: slots(...(open ? Object.keys(view.previews) : [])).filter(
          (slot) => ownerOf(pits, slot) === view.turn && !playable.includes(slot) && !outOfPlay.includes(slot),
        ),
        named: choice ? [] : slots(...(props.named ?? [])),
        pointed: pointed === undefined ? [] : [pointed],
        chosen: slots(choice ? choice.stage === "direction" && choice.pit : chosen),
        lands: slots(!Chooser && preview?.lands),
        taken: slots(...((choice?.stage === "direction" ? pointedPreview(boardState) : preview)?.captures ?? [])),
        refused: refused === undefined ? [] : [refused],
      }}
      badges={badges}
      cueWord={(kind) => messages.value.texts[`page.cue.${kind}`] ?? ""}
      overlay={(geometry) => Chooser && <Chooser {...props} geometry={geometry} pick={pick} />}
      onTap={() => (choice?.stage === "direction" ? boardState.dropChoice() : onTap())}
    >
      {boardState.animator.long.value && (
        <div class="skip-ahead">
          <Button icon={FastForward} label={t("page.skipAhead")} onClick={() => boardState.animator.skip()} />
        </div>
      )}
      {children}
    </Board>
  );
}
