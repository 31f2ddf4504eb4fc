import { useEffect } from "preact/hooks";
import { type Move, splitMoves } from "../api/moves";
import type { Game } from "../api/types";
import { settings, toggle } from "../app/settings";
import { focusBoard, shortcut, useKeys } from "../table/keys";
import type { Match } from "./match";

/** The keys, clicks and taps that work anywhere on the screen of a game. */
export function useGameInput(match: Match, game: Game) {
  useKeys((key, event) => {
    const total = splitMoves(game.moves).length;
    const shown = match.rewound.peek() ?? total;
    const step = { arrowleft: shown - 1, arrowright: shown + 1, home: 0, end: total }[key];
    const waiting = match.phase.peek() === "paused";
    if (step !== undefined && !waiting) {
      match.rewind(step);
      return true;
    }
    const pick = (move: Move) => event.repeat || match.pick(move);
    const handled = shortcut(key, match.scene, game, pick, {
      u: () => match.undo(),
      r: () => match.redo(),
      "?": () => match.askForHint(),
      t: () => toggle("turned"),
    });
    if (handled || !(waiting || match.scene.sowing.peek())) return handled;
    match.proceed();
    return true;
  });

  useEffect(() => {
    const onControl = (event: Event) => (event.target as Element).closest("a, input, label, dialog, button:not(.pit)");
    const rightClick = (event: MouseEvent) => {
      // A click that comes a little early or late gets no menu either.
      if (onControl(event) || !(settings.peek().pause || match.phase.peek() === "paused")) return;
      event.preventDefault();
      match.proceed();
    };
    const tap = (event: MouseEvent) => onControl(event) || match.proceed();
    addEventListener("contextmenu", rightClick);
    addEventListener("click", tap);
    return () => {
      removeEventListener("contextmenu", rightClick);
      removeEventListener("click", tap);
    };
  }, []);

  // A key should end a pause, and not go to whichever button or field was used last.
  const paused = match.phase.value === "paused";
  useEffect(() => {
    if (paused && document.activeElement?.matches("main :is(button, input, select):not(.pit, dialog *)")) focusBoard();
  }, [paused]);

  const { pause } = settings.value;
  useEffect(() => {
    if (!pause && match.phase.peek() === "paused") match.proceed();
  }, [pause]);
}
