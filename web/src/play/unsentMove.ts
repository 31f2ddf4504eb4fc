// A move that the server has not yet confirmed. It is held in sessionStorage, so that a reload does not lose it.
import { effect, signal } from "@preact/signals";

interface UnsentMove {
  id: string;
  revision: number;
  move: string;
}

const key = "sower.unsent.1";

function readStored(): UnsentMove | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined; // storage is denied
  }
}

export const unsentMove = signal(readStored());

effect(() => {
  const move = unsentMove.value;
  try {
    if (move) sessionStorage.setItem(key, JSON.stringify(move));
    else sessionStorage.removeItem(key);
  } catch {
    // It is still sent for as long as the page stays open.
  }
});
