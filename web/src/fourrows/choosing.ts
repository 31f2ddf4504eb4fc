// Makes a whole move out of a person's choices: a pit, a direction, and whether to stop at the house. What there is to
// choose from comes from the view.
import { type Move, pitOf } from "../api/moves";
import type { BoardState } from "../table/boardState";

type Play = (move: Move) => void;

export function choosePit(boardState: BoardState, pit: string, play: Play) {
  const earlier = boardState.choice.peek();
  if (earlier && earlier.stage !== "direction") return boardState.animator.skip();
  boardState.dropChoice();
  if (earlier?.pit === pit) return;
  const moves = boardState.view.peek()?.previews[pit]?.moves;
  if (!moves) return play(pit); // the screen refuses it in its own way
  boardState.refusal.value = undefined;
  if (moves.length > 1) boardState.choice.value = { stage: "direction", pit, moves };
  else void chooseMove(boardState, moves[0] ?? pit, play);
}

export async function chooseMove(boardState: BoardState, move: Move, play: Play) {
  const [view, atHouse] = [boardState.view.peek(), boardState.choice.peek()?.stage === "house"];
  const question = view?.previews[move]?.question;
  if (!view || !question || atHouse) {
    boardState.choice.value = undefined;
    boardState.chosenAtHouse = atHouse ? move : undefined;
    return play(move);
  }
  const choice = { pit: pitOf(move), moves: [move, question.goOn] };
  boardState.choice.value = { ...choice, stage: "sowing" };
  // The last event is the stop, which has yet to be chosen.
  if (await boardState.sowToHouse({ before: view.board, events: question.events.slice(0, -1) }))
    boardState.choice.value = { ...choice, stage: "house" };
}
