import { ApiError, watch } from "../api/client";
import type { Address, StreamLine } from "../api/routes";
import { reconnect } from "../api/server";
import { sleep } from "../app/tasks";

/** The server sends something every 10 seconds. */
const silenceTimeout = 14_000;

/** Calls `onLine` with each line of an endless answer, and reconnects whenever the connection is lost. */
export async function follow<A extends Address<"get">>(
  address: A,
  onLine: (line: StreamLine<"get", A>) => void,
  abort: AbortSignal,
) {
  let lastMessageAt = Date.now();
  // A phone that wakes, or has changed networks, may hold a socket that is long dead.
  const watchdog = setInterval(() => {
    if (Date.now() - lastMessageAt < silenceTimeout) return;
    lastMessageAt = Date.now();
    reconnect();
  }, 500);
  const onMessage = (line: StreamLine<"get", A>) => {
    lastMessageAt = Date.now();
    onLine(line);
    return undefined;
  };
  try {
    for (;;) {
      await watch(address, onMessage, abort).catch((error) => {
        if (!(error instanceof ApiError) || ["no-such-game", "forbidden"].includes(error.details.code)) throw error;
      });
      await sleep(2000, abort);
    }
  } finally {
    clearInterval(watchdog);
  }
}
