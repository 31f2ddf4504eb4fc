import { useEffect } from "preact/hooks";
import { type Move, splitMoves } from "../api/moves";
import type { Game } from "../api/types";
import { settings, toggle } from "../app/settings";
import { focusBoard, shortcut, useKeys } from "../table/keys";
import type { GameController } from "./controller";
import { justStarted } from "./newGame";

/** The keys, clicks and taps that work anywhere on the screen of a game. */
export function useGameInput(controller: GameController, game: Game) {
  // In the pause every key goes on, and does nothing else.
  useKeys((_, event) => {
    if (controller.phase.peek() !== "paused") return false;
    if (!event.repeat) controller.skipOrResume();
    return true;
  }, true);

  useKeys((key, event) => {
    const line = controller.hintLine.peek();
    const stepInLine = { arrowleft: -1, arrowright: 1 }[key];
    if (line && (stepInLine || key === "escape")) {
      if (stepInLine) line.show(line.shown.peek() + stepInLine);
      else controller.leaveHintLine();
      return true;
    }
    const total = splitMoves(game.moves).length;
    const shown = controller.viewedMoveCount.peek() ?? total;
    const step = { arrowleft: shown - 1, arrowright: shown + 1, home: 0, end: total }[key];
    if (step !== undefined) {
      controller.viewMove(step);
      return true;
    }
    const pick = (move: Move) => event.repeat || controller.pick(move);
    const handled = shortcut(key, controller.boardState, game, pick, {
      u: () => controller.undo(),
      r: () => controller.redo(),
      "?": () => controller.askForHint(),
      t: () => toggle("turned"),
    });
    if (handled || !controller.boardState.sowing.peek()) return handled;
    controller.skipOrResume();
    return true;
  });

  useEffect(() => {
    const onControl = (event: Event) => (event.target as Element).closest("a, input, label, dialog, button:not(.pit)");
    const rightClick = (event: MouseEvent) => {
      // A click that comes a little early or late gets no menu either.
      if (onControl(event) || !(settings.peek().pause || controller.phase.peek() === "paused")) return;
      event.preventDefault();
      controller.skipOrResume();
    };
    const tap = (event: MouseEvent) => onControl(event) || controller.skipOrResume();
    addEventListener("contextmenu", rightClick);
    addEventListener("click", tap);
    return () => {
      removeEventListener("contextmenu", rightClick);
      removeEventListener("click", tap);
    };
  }, []);

  // A key should end a pause, and not go to whichever button was used last. Someone who is typing goes on typing.
  const paused = controller.phase.value === "paused";
  useEffect(() => {
    if (paused && document.activeElement?.matches("main :is(button, [type=checkbox], select):not(.pit, dialog *)"))
      focusBoard();
  }, [paused]);

  // Whatever started a game has had the focus, and the next key is meant for the board.
  useEffect(() => {
    if (justStarted.peek() !== game.id) return;
    let frame = requestAnimationFrame(function focusWhenDrawn() {
      if (!document.querySelector(".pit")) frame = requestAnimationFrame(focusWhenDrawn);
      else if (!document.querySelector("dialog[open]")) focusBoard();
    });
    return () => cancelAnimationFrame(frame);
  }, [game.id]);

  const { pause } = settings.value;
  useEffect(() => {
    if (!pause && controller.phase.peek() === "paused") controller.skipOrResume();
  }, [pause]);
}
