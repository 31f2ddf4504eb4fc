import { signal } from "@preact/signals";
import { type Move, sideOf, splitMoves, startsWithMoves } from "../api/moves";
import type { Game } from "../api/types";
import { isRealTime } from "./inbox";

/** The most milliseconds that a sowing takes when the person's clock is running. The server refunds them as lag. */
const quickSowing = 450;

const isOnTheClock = ({ live, view }: Game) =>
  Boolean(live?.you) && isRealTime(live?.clock) && !live?.waiting && !view.ending;

/** Keeps the page from costing a player time in a real-time game: it holds their premove, and times their turn. */
export class TurnTimer {
  readonly premove = signal<Move>("");
  private turn = { moves: "", since: 0 };

  /** Chooses a move for the person's next turn, or cancels it. Returns false where there are no premoves. */
  toggle(game: Game, move: Move): boolean {
    if (!isOnTheClock(game) || sideOf(move) !== game.live?.you) return false;
    this.premove.value = this.premove.peek() === move ? "" : move;
    return true;
  }

  /** A premove was meant for the game as it was going, and not for one that has been taken back, swapped or ended. */
  noteChange(before: Game, after: Game) {
    const goesOn =
      startsWithMoves(splitMoves(after.moves), splitMoves(before.moves)) && after.live?.you === before.live?.you;
    if (!goesOn || after.view.ending) this.premove.value = "";
  }

  /** How long the sowing that led to a state may take. */
  sowingLimit(game: Game): number {
    if (!isOnTheClock(game) || game.view.turn !== game.live?.you) return Number.POSITIVE_INFINITY;
    return this.premove.peek() ? 0 : quickSowing;
  }

  /** Notes that the person can move, and gives up their premove. */
  begin(game: Game): Move {
    if (this.turn.moves !== game.moves || !this.turn.since) this.turn = { moves: game.moves, since: performance.now() };
    const move = this.premove.peek();
    this.premove.value = "";
    return move;
  }

  /** The milliseconds since the person could move. */
  get thought() {
    return Math.round(performance.now() - this.turn.since);
  }
}
