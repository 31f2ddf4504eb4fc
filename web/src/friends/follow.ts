import { gamePath, Refusal, stream } from "../api/client";
import { reconnect } from "../api/server";
import type { Game } from "../api/types";
import { sleep } from "../app/tasks";

/** The server sends something every 10 seconds. */
const longestSilence = 14_000;

/** Tells of each state of a game between friends, through any number of lost connections. */
export async function follow(id: string, tell: (game: Game) => void, abort: AbortSignal) {
  let heard = Date.now();
  // A phone that wakes, or has changed networks, may hold a socket that is long dead.
  const watchdog = setInterval(() => {
    if (Date.now() - heard < longestSilence) return;
    heard = Date.now();
    reconnect();
  }, 500);
  const take = ({ game }: { game?: Game }) => {
    heard = Date.now();
    if (game) tell(game);
    return undefined;
  };
  try {
    for (;;) {
      await stream(`${gamePath(id)}/events`, undefined, take, abort).catch((error) => {
        if (!(error instanceof Refusal) || error.fault.code === "no-such-game") throw error;
      });
      await sleep(2000, abort);
    }
  } finally {
    clearInterval(watchdog);
  }
}
