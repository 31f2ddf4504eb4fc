import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Keeps the current move of a scrolling list in view, with the notes on it if they fit. The current move is the list's
 * one tab stop. It has the focus if the list does.
 */
export function useScrollToCurrent<List extends HTMLElement>(changes: unknown[]) {
  const box = useRef<List>(null);
  useLayoutEffect(() => {
    const [list, move] = [box.current, box.current?.querySelector<HTMLElement>("button[tabindex='0']")];
    if (!list || !move) return;
    if (list.contains(document.activeElement)) move.focus({ preventScroll: true });
    // This runs once at the start too, and again when a dialog around the list opens.
    const observer = new ResizeObserver(() => {
      const parts = [move, ...list.querySelectorAll<HTMLElement>(".notes[data-current=true]")];
      const top = Math.min(...parts.map((part) => part.offsetTop));
      const height = Math.max(...parts.map((part) => part.offsetTop + part.offsetHeight)) - top;
      const names = list.querySelector<HTMLElement>(".moves-head");
      const heading = names && getComputedStyle(names).position === "sticky" ? names.offsetHeight : 0;
      list.scrollTop = top - heading - Math.max(0, (list.clientHeight - heading - height) / 2);
    });
    observer.observe(list);
    return () => observer.disconnect();
  }, changes);
  return box;
}
