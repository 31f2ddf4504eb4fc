// Results that Sower has not yet confirmed. They wait in localStorage and are sent in order, so that a tap counts even
// if the page is closed while the host cannot be reached. Each has a key, so sending one twice changes nothing.
import { signal } from "@preact/signals";
import { ApiError, post, randomKey } from "../api/client";
import { route } from "../api/routes";
import { LocalRecords } from "../app/localRecords";
import { showError } from "../app/notices";
import type { Step, Tournament } from "./names";

type Waiting = { event: string; step: Step; order: number };

const stored = new LocalRecords<Waiting>("sower.event-result.1");

export const waitingResults = signal<(Waiting & { key: string })[]>([]);

/** The latest answer to any of them. */
export const answered = signal<Tournament | undefined>(undefined);

let sending: Promise<unknown> = Promise.resolve();

async function send(waiting: Waiting & { key: string }) {
  try {
    answered.value = await post(route("events/{id}/steps", { id: waiting.event }), waiting.step);
  } catch (error) {
    showError(error);
    // One that was refused is dropped. After a fault of the store it is tried again at the next visit.
    if (!(error instanceof ApiError) || /^(library-|host-failed)/.test(error.details.code)) return;
  } finally {
    waitingResults.value = waitingResults.peek().filter((other) => other !== waiting);
  }
  stored.put(waiting.key);
}

function enqueue(waiting: Waiting & { key: string }) {
  waitingResults.value = [...waitingResults.peek(), waiting];
  sending = sending.then(() => send(waiting));
}

let hasResumed = false;

/** Takes up those that an earlier visit left. It resolves once all so far have been answered. */
export function sendWaitingResults() {
  if (!hasResumed)
    stored
      .all()
      .sort((a, b) => a.order - b.order)
      .forEach(enqueue);
  hasResumed = true;
  return sending;
}

export function saveResult(event: string, step: Omit<Step, "kind">) {
  void sendWaitingResults();
  const order = Math.max(Date.now(), (waitingResults.peek().at(-1)?.order ?? 0) + 1);
  const waiting: Waiting = { event, step: { ...step, kind: "result", key: randomKey() }, order };
  const key = stored.randomKey();
  stored.put(key, waiting);
  enqueue({ ...waiting, key });
}
