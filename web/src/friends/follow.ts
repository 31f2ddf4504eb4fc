import { ApiError, watch } from "../api/client";
import { route } from "../api/routes";
import { reconnect } from "../api/server";
import type { Game } from "../api/types";
import { sleep } from "../app/tasks";

/** The server sends something every 10 seconds. */
const silenceTimeout = 14_000;

/** Calls `onGame` with each state of a game between friends, and reconnects whenever the connection is lost. */
export async function follow(id: string, onGame: (game: Game) => void, abort: AbortSignal) {
  let lastMessageAt = Date.now();
  // A phone that wakes, or has changed networks, may hold a socket that is long dead.
  const watchdog = setInterval(() => {
    if (Date.now() - lastMessageAt < silenceTimeout) return;
    lastMessageAt = Date.now();
    reconnect();
  }, 500);
  const onMessage = ({ game }: { game?: Game }) => {
    lastMessageAt = Date.now();
    if (game) onGame(game);
    return undefined;
  };
  try {
    for (;;) {
      await watch(route("games/{id}/events", { id }), onMessage, abort).catch((error) => {
        if (!(error instanceof ApiError) || error.details.code === "no-such-game") throw error;
      });
      await sleep(2000, abort);
    }
  } finally {
    clearInterval(watchdog);
  }
}
