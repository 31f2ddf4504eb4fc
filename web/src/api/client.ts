// Talks to the server. A request outlives a server that goes away: it waits and is sent again.
// That is safe because every change names its revision, so a repeat is refused, not applied twice.
import { signal } from "@preact/signals";
import { sleep } from "../app/tasks";
import type { Choice, Fault, Game, Thought } from "./types";

const retryDelay = 700;

export const online = signal(true);

/** The language of the server's texts; empty leaves it to the browser's preference. */
export const requestedLanguage = signal("");

/** The server's refusal, with its translated message. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export const refusedWith = (error: unknown, code: string): error is Refusal =>
  error instanceof Refusal && error.fault.code === code;

/** The server is there but asks to be tried again shortly. */
class Busy extends Error {}

async function send(method: string, path: string, body: unknown, abort?: AbortSignal): Promise<Response> {
  const url = new URL(`/api/${path}`, location.origin);
  if (requestedLanguage.peek()) url.searchParams.set("lang", requestedLanguage.peek());
  const response = await fetch(url, {
    method,
    signal: abort,
    ...(body !== undefined && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }),
  });
  if (response.status === 503) throw new Busy();
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

async function persevere<T>(attempt: () => Promise<T>, giveUp?: AbortSignal): Promise<T> {
  for (;;) {
    try {
      const answer = await attempt();
      online.value = true;
      return answer;
    } catch (error) {
      if (error instanceof Refusal) {
        online.value = true;
        throw error;
      }
      giveUp?.throwIfAborted();
      online.value = error instanceof Busy;
    }
    await sleep(retryDelay, giveUp);
    giveUp?.throwIfAborted();
  }
}

/** `giveUp` only stops the retries: an answer that is on its way is always awaited, so that no change goes unseen. */
export function request<T>(method: string, path: string, body?: unknown, giveUp?: AbortSignal): Promise<T> {
  return persevere(async () => {
    const response = await send(method, path, body);
    return response.status === 204 ? undefined : response.json();
  }, giveUp);
}

export const get = <T>(path: string, giveUp?: AbortSignal) => request<T>("GET", path, undefined, giveUp);

export const post = <T>(path: string, body: unknown, giveUp?: AbortSignal) => request<T>("POST", path, body, giveUp);

export const gamePath = (id: string) => `games/${encodeURIComponent(id)}`;

/** Has the computer choose a move, without playing it. Aborting stops the search. */
export function think(game: Game, onProgress: (fraction: number) => void, abort: AbortSignal): Promise<Choice> {
  return persevere(async () => {
    const response = await send("POST", `${gamePath(game.id)}/think`, { revision: game.revision }, abort);
    online.value = true;
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let pending = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = (pending + chunk.value).split("\n");
      pending = lines.pop() ?? "";
      for (const line of lines) {
        const thought: Thought = JSON.parse(line);
        if (thought.type === "move") return thought;
        if (thought.type === "progress") onProgress(thought.fraction);
        if (thought.type === "error") throw thought.code === "server-stopping" ? new Busy() : new Refusal(thought);
      }
    }
    throw new Error("the search ended without a move");
  }, abort);
}
