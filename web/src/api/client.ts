// Talks to Sower, on a server or in a worker. If the server is unreachable, a request waits and is sent again.
// That is safe because every change names its revision or a key, so a repeat is not applied twice.
import { signal } from "@preact/signals";
import { sleep, withAnyAbort } from "../app/tasks";
import type { Call, Transport } from "./channel";
import type { Address, Answer, Body, Exactly, StreamLine } from "./routes";
import { overHttp, overSocket, reconnect } from "./server";
import type { Fault } from "./types";

/** The transports for requests that are answered at once, and for searches. */
export const transports = { quick: overHttp, searches: overSocket, remote: true };

const retryDelay = 700;
const repeatedFailureWindow = 45_000;

/** A server that takes longer than this to begin a quick answer may be frozen. */
const slowAnswerTimeout = 3000;

export const online = signal(true);

/** A search of this page has been queued behind others for long enough to tell the person. */
export const queued = signal(false);
const queuedNoticeDelay = 2000;

/** The language of the server's texts; empty leaves it to the browser's preference. */
export const requestedLanguage = signal("");

/** An error response from the API, with its translated message. */
export class ApiError extends Error {
  constructor(readonly details: Fault) {
    super(details.message);
  }
}

export const hasErrorCode = (error: unknown, code: string): error is ApiError =>
  error instanceof ApiError && error.details.code === code;

/** The server is there but asks to be tried again shortly. */
export class ServerBusy extends Error {}

// A browser may keep a page that was left, and its connections, for the Back button. Its searches
// would hold up those of other pages, so they are stopped, and asked for again if it comes back.
let pageLifetime = new AbortController();
addEventListener("pagehide", () => {
  pageLifetime.abort(new ServerBusy());
  pageLifetime = new AbortController();
});

/** A random key. In a request, it lets the server recognise a retry. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function sendCall(transport: Transport, call: Call, abort?: AbortSignal): Promise<Response> {
  const lang = requestedLanguage.peek() && `${call.url.includes("?") ? "&" : "?"}lang=${requestedLanguage.peek()}`;
  const response = await transport({ ...call, url: `/api/${call.url}${lang}` }, abort);
  // A host that has lost its database is as good as away.
  if (response.status === 503 && !call.onUpload)
    throw (await response.text()).includes('"host-failed"') ? new Error("the host failed") : new ServerBusy();
  if (!response.ok) throw new ApiError(await response.json());
  return response;
}

const send = (method: string, url: string, body: unknown, transport = transports.quick) =>
  sendCall(transport, { method, url, body: JSON.stringify(body) });

/** Sends a search request. Aborting, or leaving the page, stops the server's work on it. */
const search = <T>(url: string, body: unknown, abort: AbortSignal, read: (answer: Response) => Promise<T>) =>
  withRetries(
    () =>
      withAnyAbort([abort, pageLifetime.signal], async (eitherAbort) =>
        read(
          await sendCall(
            transports.searches,
            { method: body ? "POST" : "GET", url, body: JSON.stringify(body) },
            eitherAbort,
          ),
        ),
      ),
    abort,
  );

async function withRetries<T>(attempt: () => Promise<T>, stopRetrying?: AbortSignal): Promise<T> {
  for (let failedAt = 0; ; failedAt = Date.now()) {
    try {
      const answer = await attempt();
      online.value = true;
      return answer;
    } catch (error) {
      if (error instanceof ApiError) {
        online.value = true;
        throw error;
      }
      stopRetrying?.throwIfAborted();
      // A worker that has failed would only fail again.
      if (!transports.remote && !(error instanceof ServerBusy)) throw error;
      // One failure may be no more than a socket that was renewed.
      if (error instanceof ServerBusy || Date.now() - failedAt < repeatedFailureWindow)
        online.value = error instanceof ServerBusy;
    }
    await sleep(retryDelay, stopRetrying);
    stopRetrying?.throwIfAborted();
  }
}

/** `stopRetrying` only stops the retries: an answer that is on its way is always awaited, so that no change goes unseen. */
function request<T>(
  method: string,
  path: string,
  body?: unknown,
  stopRetrying?: AbortSignal,
  transport?: Transport,
): Promise<T> {
  return withRetries(async () => {
    const slowTimer = setTimeout(() => {
      online.value = !transports.remote;
      if (transport === overSocket) reconnect(); // it may have died without a word
    }, slowAnswerTimeout);
    const response = await send(method, path, body, transport).finally(() => clearTimeout(slowTimer));
    return response.status === 204 ? undefined : response.json();
  }, stopRetrying);
}

export const get = <A extends Address<"get">>(address: A, stopRetrying?: AbortSignal) =>
  request<Answer<"get", A>>("GET", address, undefined, stopRetrying);

export const post = <A extends Address<"post">, B>(
  address: A,
  body?: Exactly<B, Body<"post", A>>,
  stopRetrying?: AbortSignal,
) => request<Answer<"post", A>>("POST", address, body, stopRetrying);

/** Posts through the socket that is following a game, which spares a move the setting up of a request. */
export const postLive: typeof post = (address, body, stopRetrying) =>
  request("POST", address, body, stopRetrying, overSocket);

export const patch = <A extends Address<"patch">>(address: A, body: Body<"patch", A>) =>
  request<Answer<"patch", A>>("PATCH", address, body);

export const remove = <A extends Address<"delete">>(address: A) => request<Answer<"delete", A>>("DELETE", address);

/** Posts to a route that searches before it answers. */
export const ask = <A extends Address<"post">, B>(address: A, body: Exactly<B, Body<"post", A>>, abort: AbortSignal) =>
  search<Answer<"post", A>>(address, body, abort, (answer) => answer.json());

export const getFile = (address: Address<"get">) =>
  withRetries(async () => (await send("GET", address, undefined)).blob());

export const postForFile = <A extends Address<"post">, B>(address: A, body: Exactly<B, Body<"post", A>>) =>
  withRetries(async () => (await send("POST", address, body)).blob());

/** Passes each line of a search's answer to `onLine`, until that returns a result. Aborting stops the server's work. */
export const stream = <A extends Address<"post">, B, Result>(
  address: A,
  body: Exactly<B, Body<"post", A>>,
  onLine: (line: NoInfer<StreamLine<"post", A>>) => Result | undefined,
  abort: AbortSignal,
) => readLines(address, body, onLine, abort);

/** Passes each line of an endless answer to `onLine`. */
export const watch = <A extends Address<"get">>(
  address: A,
  onLine: (line: StreamLine<"get", A>) => undefined,
  abort: AbortSignal,
) => readLines(address, undefined, onLine, abort);

function readLines<Line, Result>(
  path: string,
  body: unknown,
  onLine: (line: Line) => Result | undefined,
  abort: AbortSignal,
): Promise<Result> {
  return search(path, body, abort, async (response) => {
    online.value = true;
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let pending = "";
    let queuedTimer: ReturnType<typeof setTimeout> | undefined;
    const stopWaiting = () => {
      clearTimeout(queuedTimer);
      if (queuedTimer) queued.value = false;
    };
    try {
      for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
        const texts = (pending + chunk.value).split("\n");
        pending = texts.pop() ?? "";
        for (const text of texts) {
          abort.throwIfAborted();
          const line = JSON.parse(text);
          stopWaiting();
          if (line.type === "waiting") queuedTimer = setTimeout(() => (queued.value = true), queuedNoticeDelay);
          if (line.type === "error") throw line.code === "server-stopping" ? new ServerBusy() : new ApiError(line);
          const result = onLine(line);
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
export const upload = async <A extends Address<"post">>(
  url: A,
  body: Blob,
  onUpload: (fraction: number) => void,
  abort: AbortSignal,
): Promise<Answer<"post", A>> =>
  (await sendCall(transports.quick, { method: "POST", url, body, onUpload }, abort)).json();
