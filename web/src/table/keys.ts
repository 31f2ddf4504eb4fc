import { useLayoutEffect, useRef } from "preact/hooks";
import { type Move, slotOfLetter } from "../api/moves";
import { hasFourRows } from "../api/notation";
import type { Seats } from "../api/types";
import { announce } from "../app/notices";
import { settings, toggle } from "../app/settings";
import { ownerOf } from "../board/slots";
import { type BoardState, moveLabel, pitsPerSide } from "./boardState";
import { describeRows, describeStatus } from "./descriptions";

type Shortcuts = Record<string, () => void>;

/** A key of the number row is its digit, though AZERTY needs Shift for that. A letter of another alphabet stands for the Latin one on its key. */
function latinKey({ key, code, shiftKey }: KeyboardEvent): string {
  if (code.startsWith("Digit") && !shiftKey) return code.slice(5);
  return (/^[^ -~]$/.test(key) && code.startsWith("Key") ? code.slice(3) : key).toLowerCase();
}

/**
 * Calls `handle` for the keys that are not meant for a field, a dialog, a focused control or the browser. With `first`, it
 * is called before any other handler, and those do not get the keys that it takes.
 */
export function useKeys(handle: (key: string, event: KeyboardEvent) => boolean, first = false) {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const [target, key] = [event.target as Element, latinKey(event)];
      const activates = ["Enter", " "].includes(event.key) && target.matches("a, input, summary, button:not(.pit)");
      const elsewhere =
        (target.matches("input:not([type=checkbox], [type=radio]), textarea, select") &&
          !(target.matches("select") && "+-".includes(key))) ||
        document.querySelector("dialog[open]");
      const forBrowser = event.ctrlKey || event.metaKey || event.altKey || /^(Tab|Shift|F\d+)$/.test(event.key);
      if (activates || elsewhere || forBrowser || event.defaultPrevented || !latest.current(key, event)) return;
      event.preventDefault();
      if (first) event.stopPropagation();
    };
    addEventListener("keydown", listen, first);
    return () => removeEventListener("keydown", listen, first);
  }, []);
}

/** Runs the one-key shortcut for `key`, if there is one: those of every board, a pit's label, or one of `own`. */
export function shortcut(
  key: string,
  boardState: BoardState,
  seats: Seats,
  pick: (move: Move) => void,
  own: Shortcuts = {},
) {
  const view = boardState.shownView;
  if (!view || !settings.peek().shortcuts) return false;
  const all: Shortcuts = {
    ...own,
    s: () => announce(`${describeRows(view, seats)} ${describeStatus(view, seats)}`),
    m: () => toggle("sound"),
  };
  // A four-row board takes its own keys.
  for (const move of hasFourRows(view.board) ? [] : Object.keys(view.previews)) {
    const mine = ownerOf(pitsPerSide(view), slotOfLetter(pitsPerSide(view), move)) === view.turn;
    // The letter works under any labels, since those from 10 up have no key.
    if (mine) for (const name of [move, moveLabel(view, move)]) all[name.toLowerCase()] = () => pick(move);
  }
  all[key]?.();
  return key in all;
}

export const focusBoard = () => document.querySelector<HTMLElement>(".pit[tabindex='0']")?.focus();
