// A move that the server has not yet taken. The tab remembers it, so that even a reload does not drop it.
import { effect, signal } from "@preact/signals";

interface Unsent {
  id: string;
  revision: number;
  move: string;
}

const key = "sower.unsent.1";

function remembered(): Unsent | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined; // storage is denied
  }
}

export const unsent = signal(remembered());

effect(() => {
  const move = unsent.value;
  try {
    if (move) sessionStorage.setItem(key, JSON.stringify(move));
    else sessionStorage.removeItem(key);
  } catch {
    // It is still sent for as long as the page stays open.
  }
});
