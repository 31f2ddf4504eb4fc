// Talks to Sower, on a server or in a worker. A request outlives a server that goes away: it waits and is sent again.
// That is safe because every change names its revision or a key, so a repeat is not applied twice.
import { signal } from "@preact/signals";
import { sleep, untilAny } from "../app/tasks";
import type { Call, Transport } from "./channel";
import { overHttp, overSocket } from "./server";
import type { Fault } from "./types";

/** What carries the requests that are answered at once, and the searches. */
export const transports = { quick: overHttp, searches: overSocket, remote: true };

const retryDelay = 700;
const longestAttempt = 45_000;

/** A server that takes longer than this to begin a quick answer may be frozen. */
const longestSilence = 3000;

export const online = signal(true);

/** A search of this page has been waiting for others to end, for longer than a moment. */
export const queued = signal(false);
const moment = 2000;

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

// A browser may keep a page that was left, and its connections, for the Back button. Its searches
// would hold up those of other pages, so they are stopped, and asked for again if it comes back.
let shown = new AbortController();
addEventListener("pagehide", () => {
  shown.abort(new Busy());
  shown = new AbortController();
});

/** A random text that makes a request the same as its repeats, and unlike any other. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function exchange(transport: Transport, call: Call, abort?: AbortSignal): Promise<Response> {
  const lang = requestedLanguage.peek() && `${call.url.includes("?") ? "&" : "?"}lang=${requestedLanguage.peek()}`;
  const response = await transport({ ...call, url: `/api/${call.url}${lang}` }, abort);
  if (response.status === 503 && !call.onUpload) throw new Busy();
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

const send = (method: string, url: string, body: unknown) =>
  exchange(transports.quick, { method, url, body: JSON.stringify(body) });

/** Has a search answered. Aborting, or leaving the page, stops the server's work on it. */
const search = <T>(url: string, body: unknown, abort: AbortSignal, read: (answer: Response) => Promise<T>) =>
  persevere(
    () =>
      untilAny([abort, shown.signal], async (either) =>
        read(
          await exchange(
            transports.searches,
            { method: body ? "POST" : "GET", url, body: JSON.stringify(body) },
            either,
          ),
        ),
      ),
    abort,
  );

async function persevere<T>(attempt: () => Promise<T>, giveUp?: AbortSignal): Promise<T> {
  for (let failedAt = 0; ; failedAt = Date.now()) {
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
      // A worker that has failed would only fail again.
      if (!transports.remote && !(error instanceof Busy)) throw error;
      // One failure may be no more than a socket that was renewed.
      if (error instanceof Busy || Date.now() - failedAt < longestAttempt) online.value = error instanceof Busy;
    }
    await sleep(retryDelay, giveUp);
    giveUp?.throwIfAborted();
  }
}

/** `giveUp` only stops the retries: an answer that is on its way is always awaited, so that no change goes unseen. */
export function request<T>(method: string, path: string, body?: unknown, giveUp?: AbortSignal): Promise<T> {
  return persevere(async () => {
    const silence = setTimeout(() => (online.value = !transports.remote), longestSilence);
    const response = await send(method, path, body).finally(() => clearTimeout(silence));
    return response.status === 204 ? undefined : response.json();
  }, giveUp);
}

export const get = <T>(path: string, giveUp?: AbortSignal) => request<T>("GET", path, undefined, giveUp);

export const post = <T>(path: string, body: unknown, giveUp?: AbortSignal) => request<T>("POST", path, body, giveUp);

export const gamePath = (id: string) => `games/${encodeURIComponent(id)}`;

export const ask = <T>(path: string, body: unknown, abort: AbortSignal) =>
  search<T>(path, body, abort, (answer) => answer.json());

export const fetchFile = (path: string, body?: unknown) =>
  persevere(async () => (await send(body ? "POST" : "GET", path, body)).blob());

/** Hands each line of a stream to `take`, until that returns a result. Aborting stops the server's work. */
export function stream<Line, Result>(
  path: string,
  body: unknown,
  take: (line: Line) => Result | undefined,
  abort: AbortSignal,
): Promise<Result> {
  return search(path, body, abort, async (response) => {
    online.value = true;
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let pending = "";
    let patience: ReturnType<typeof setTimeout> | undefined;
    const stopWaiting = () => {
      clearTimeout(patience);
      if (patience) queued.value = false;
    };
    try {
      for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
        const texts = (pending + chunk.value).split("\n");
        pending = texts.pop() ?? "";
        for (const text of texts) {
          abort.throwIfAborted();
          const line = JSON.parse(text);
          stopWaiting();
          if (line.type === "waiting") patience = setTimeout(() => (queued.value = true), moment);
          if (line.type === "error") throw line.code === "server-stopping" ? new Busy() : new Refusal(line);
          const result = take(line);
          if (result !== undefined) return result;
        }
      }
    } finally {
      stopWaiting();
    }
    throw new Error("the stream ended early");
  });
}

/** Sends a file, once. */
export const upload = async <T>(
  url: string,
  body: Blob,
  onUpload: (fraction: number) => void,
  abort: AbortSignal,
): Promise<T> => (await exchange(transports.quick, { method: "POST", url, body, onUpload }, abort)).json();
