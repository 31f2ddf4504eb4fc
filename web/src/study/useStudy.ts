import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Move } from "../api/moves";
import { messageOfError } from "../app/notices";
import { navigationCount, query, replaceAddress } from "../app/router";
import { toggle } from "../app/settings";
import { messages } from "../app/texts";
import { shortcut, useKeys } from "../table/keys";
import { Study } from "./study";

/** Opens the study that the address names, and brings it up to date whenever the person comes back to the tab. */
export function useStudy(id: string) {
  const [result, setResult] = useState<{ study?: Study; errorMessage?: string }>({});
  useEffect(() => {
    Study.open(id, query()).then(
      (study) => setResult({ study }),
      (error) => setResult({ errorMessage: messageOfError(error) }),
    );
  }, []);
  const { study } = result;
  useEffect(() => () => study?.close(), [study]);
  useEffect(() => {
    const refresh = () => document.hidden || void study?.notes.refresh();
    document.addEventListener("visibilitychange", refresh);
    addEventListener("focus", refresh); // of one of two windows that are both in view
    return () => {
      document.removeEventListener("visibilitychange", refresh);
      removeEventListener("focus", refresh);
    };
  }, [study]);
  useEffect(() => study?.go(study.node.peek()), [messages.value.language]);
  return result;
}

/** Keeps the address up to date, so that a reload or the Back button loses nothing. */
export function useAddress(address: string) {
  const visit = useRef(navigationCount.peek()).current;
  useLayoutEffect(() => {
    if (visit === navigationCount.peek()) replaceAddress(address);
  }, [address]);
}

/** The keys that walk the tree, and the one-key shortcuts. */
export function useStudyKeys(study: Study, pick: (move: Move) => void, own: Record<string, () => void> = {}) {
  useKeys((key, event) => {
    const node = study.node.peek();
    const siblings = node.parent?.children ?? [];
    const sibling = (step: number) => siblings[siblings.indexOf(node) + step];
    const { first, back, forward, last } = study.steps;
    const targets = { arrowleft: back, arrowright: forward, home: first, end: last };
    const sideways = siblings.length > 1 && siblings.includes(node) && { arrowup: sibling(-1), arrowdown: sibling(1) };
    const target = Object.entries({ ...targets, ...sideways }).find(([name]) => name === key);
    if (target) study.go(target[1]);
    const pickOnce = (move: Move) => event.repeat || pick(move);
    return (
      target !== undefined ||
      shortcut(key, study.boardState, study.seats, pickOnce, { t: () => toggle("turned"), ...own })
    );
  });
}
