// Connects a BoardState to the board widget, with the player's settings.

import type { ComponentChildren } from "preact";
import { type Move, splitMoves } from "../api/moves";
import { claimsIn, slotOfSpot } from "../api/notation";
import type { Preview, Seats, View } from "../api/types";
import { layout } from "../app/device";
import { settings } from "../app/settings";
import { joinSentences, messages, t } from "../app/texts";
import { type Badge, Board } from "../board/Board";
import { PitButtons } from "../board/PitButtons";
import { letterOf, ownerOf, type Side, type Slot } from "../board/slots";
import { type BoardState, labelStyle, pitsPerSide, showsParity } from "./boardState";
import { coachBadges } from "./coach";
import { describeSlot } from "./descriptions";

interface Props {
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
  onPick(move: Move): void;
  onTap(): void;
  children?: ComponentChildren;
}

/** The preview of the pit that is pointed at, if it belongs to the side to move. */
export function pointedPreview(boardState: BoardState): Preview | undefined {
  const [view, slot] = [boardState.view.value, boardState.pointed.value];
  if (!view || slot === undefined || ownerOf(pitsPerSide(view), slot) !== view.turn) return undefined;
  return view.previews[letterOf(pitsPerSide(view), slot)];
}

export function Table(props: Props) {
  const { boardState, view, seats, near, open, chosen, noteOn, onPick, onTap, children } = props;
  const { direction } = settings.value;
  const coach = settings.value.coach && !props.hideCoach;
  const pits = pitsPerSide(view);
  const slots = (...spots: (string | false | undefined)[]) =>
    spots.flatMap((spot) => (spot ? slotOfSpot(pits, spot) : []));
  const legal = open ? splitMoves(view.legal) : [];
  const pointed = legal.find((move) => slotOfSpot(pits, move) === boardState.pointed.value);
  const preview = view.previews[pointed ?? ""];
  const refused = boardState.refusal.value?.slot;

  const badges: Badge[] = [...(props.badges ?? (open && coach && !preview ? coachBadges(view) : []))];
  for (const slot of slots(preview?.lands)) badges.push({ slot, kind: "lands", content: t("page.lastSeed") });

  const describe = (slot: Slot) => {
    const move = slot < 2 * pits ? letterOf(pits, slot) : "";
    const mine = open && ownerOf(pits, slot) === view.turn;
    const threatened = mine && coach && view.threats.some(({ pit }) => pit === move);
    return joinSentences(
      describeSlot(view, seats, slot),
      mine && noteOn?.(move),
      mine && view.previews[move]?.text,
      threatened && `${t("page.coach.threat")}.`,
    );
  };

  return (
    <Board
      animator={boardState.animator}
      name={t("page.board")}
      controls={(places) => (
        <PitButtons
          key={places.length}
          places={places}
          near={near}
          playable={slots(...legal)}
          describe={describe}
          onPick={(slot) => onPick(letterOf(pits, slot))}
          onPoint={(slot) => boardState.point(slot)}
        />
      )}
      orientation={{ near, clockwise: direction === "clockwise", upright: layout.value === "upright" && !props.flat }}
      labels={labelStyle(view.rules)}
      parity={showsParity(view.rules)}
      active={boardState.mover}
      rings={{
        last: slots(boardState.recentMoves.value.at(-1)?.move),
        playable: slots(...legal),
        barred: slots(...Object.keys(view.previews).filter((move) => open && !legal.includes(move))).filter(
          (slot) => ownerOf(pits, slot) === view.turn && !claimsIn(view.board).includes(slot),
        ),
        named: slots(...(props.named ?? [])),
        pointed: slots(pointed),
        chosen: slots(chosen),
        lands: slots(preview?.lands),
        taken: slots(...(preview?.captures ?? [])),
        refused: refused === undefined ? [] : [refused],
      }}
      badges={badges}
      cueWord={(kind) => messages.value.texts[`page.cue.${kind}`] ?? ""}
      onTap={onTap}
    >
      {children}
    </Board>
  );
}
