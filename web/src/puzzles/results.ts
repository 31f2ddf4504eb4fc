// Results that Sower has not yet confirmed. They wait in localStorage and are sent in order, so that a wrong move
// counts even if the page is closed while the server cannot be reached. Sending one twice changes nothing.
import { post } from "../api/client";
import type { Rated } from "../api/puzzles";
import { LocalRecords } from "../app/localRecords";
import type { PuzzleRef } from "./storedAttempts";

type Result = PuzzleRef & { solved: boolean; order: number };

const unsent = new LocalRecords<Result>("sower.result.1");

let sending: Promise<unknown> = Promise.resolve();

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const answer = sending.then(work);
  sending = answer.catch(() => undefined);
  return answer;
}

async function send({ rules, position, solved, key }: Result & { key: string }) {
  const rated = await post("attempts", { rules, position, solved });
  unsent.put(key);
  return rated;
}

const waiting = () => unsent.all().sort((a, b) => a.order - b.order);

async function sendBefore(order: number) {
  for (const result of waiting()) if (result.order < order) await send(result);
}

/** Saves the waiting results, and tells whether there were any. If one is refused, it and the rest wait on. */
export async function saveWaitingResults() {
  const any = waiting().length > 0;
  await inTurn(() => sendBefore(Infinity)).catch(() => undefined);
  return any;
}

export function saveResult({ rules, position }: PuzzleRef, solved: boolean): Promise<Rated> {
  const result = { rules, position, solved, order: (waiting().at(-1)?.order ?? 0) + 1 };
  const key = unsent.randomKey();
  unsent.put(key, result);
  return inTurn(() => sendBefore(result.order).then(() => send({ ...result, key })));
}
