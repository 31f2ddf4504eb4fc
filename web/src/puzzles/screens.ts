// The screens of the puzzles. They are a script of their own, which a first board does not wait for.
export { PickScreen } from "./PickScreen";
export { PuzzleScreen } from "./PuzzleScreen";
export { PuzzlesHome } from "./PuzzlesHome";
export { SetScreen } from "./SetScreen";
