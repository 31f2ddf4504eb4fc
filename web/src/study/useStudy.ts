import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Move } from "../api/moves";
import { messageOf } from "../app/notices";
import { query, rewriteAddress, visits } from "../app/router";
import { toggle } from "../app/settings";
import { messages } from "../app/texts";
import { shortcut, useKeys } from "../table/keys";
import { Study } from "./study";

/** Opens the study that the address names. */
export function useStudy(id: string) {
  const [result, setResult] = useState<{ study?: Study; fault?: string }>({});
  useEffect(() => {
    Study.open(id, query()).then(
      (study) => setResult({ study }),
      (error) => setResult({ fault: messageOf(error) }),
    );
  }, []);
  const { study } = result;
  useEffect(() => () => study?.close(), [study]);
  useEffect(() => study?.go(study.node.peek()), [messages.value.language]);
  return result;
}

/** Keeps the address up to date, so that a reload or the Back button loses nothing. */
export function useAddress(address: string) {
  const visit = useRef(visits.peek()).current;
  useLayoutEffect(() => {
    if (visit === visits.peek()) rewriteAddress(address);
  }, [address]);
}

/** The keys that walk the tree, and the one-key shortcuts. */
export function useStudyKeys(study: Study, pick: (move: Move) => void, own: Record<string, () => void> = {}) {
  useKeys((key, event) => {
    const node = study.node.peek();
    const siblings = node.parent?.children ?? [];
    const beside = (step: number) => siblings[siblings.indexOf(node) + step];
    const ways = { arrowleft: node.parent, arrowright: node.children[0], home: study.root, end: node.end };
    const sideways = siblings.length > 1 && { arrowup: beside(-1), arrowdown: beside(1) };
    const way = Object.entries({ ...ways, ...sideways }).find(([name]) => name === key);
    if (way) study.go(way[1]);
    const pickOnce = (move: Move) => event.repeat || pick(move);
    return (
      way !== undefined || shortcut(key, study.scene, study.seats, pickOnce, { t: () => toggle("turned"), ...own })
    );
  });
}
