// Results that Sower has not yet confirmed. They wait in localStorage and are sent in order, so that a tap counts even
// if the page is closed while the host cannot be reached. Each has a key, so sending one twice changes nothing.
import { signal } from "@preact/signals";
import { ApiError, post, randomKey } from "../api/client";
import { route } from "../api/routes";
import { LocalRecords } from "../app/localRecords";
import { showError } from "../app/notices";
import type { Board, Result, Step, Tournament } from "./names";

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

/** The score and the result that a match's games add up to, by the rule of `board.result` in Go. */
function matchOf(games: Result[]): Pick<Board, "score" | "result"> {
  const missed = games.findIndex((game) => game.endsWith("absent"));
  const counted = games.map((game, index) => (missed >= 0 && index > missed ? games[missed] : game));
  const count = (...results: Result[]) => counted.filter((game) => results.includes(game ?? "")).length;
  const [south, north] = [count("south", "north-absent"), count("north", "south-absent")];
  const [open, draws] = [count(""), count("draw")];
  const decided = south - north > open ? "south" : north - south > open ? "north" : open > 0 ? "" : "draw";
  return { score: [south + draws / 2, north + draws / 2], result: missed === 0 ? (games[0] ?? "") : decided };
}

/** A board as it will be once the results that are on their way have been saved. */
export function withWaiting(event: string, round: number, board: Board) {
  const steps = waitingResults.value.filter(
    ({ event: id, step }) =>
      id === event && step.round === round && step.player === board.south && step.opponent === board.north,
  );
  let shown = board;
  for (const { step } of steps) {
    const { game = 0, result = "" } = step;
    const entered = shown.entered.map((old, index) => (index === game ? result : index && game ? old : ""));
    const games = shown.games.map((old, index) => (index + 1 === game ? result : game ? old : ""));
    shown = { ...board, entered, games, ...matchOf(games), ...(game ? {} : { result }) };
  }
  return { ...shown, waiting: steps.length > 0 };
}

/** Enters the result of a board as it is shown, or of one of its games. It is refused if the board has changed since. */
export function saveResult(event: string, round: number, board: Board, game: number, result: Result) {
  void sendWaitingResults();
  const was = game ? board.entered[0] || board.games[game - 1] : board.result;
  const step = { round, player: board.south, opponent: board.north, game, result, was };
  const order = Math.max(Date.now(), (waitingResults.peek().at(-1)?.order ?? 0) + 1);
  const waiting: Waiting = { event, step: { ...step, kind: "result", key: randomKey() }, order };
  const key = stored.randomKey();
  stored.put(key, waiting);
  enqueue({ ...waiting, key });
}
