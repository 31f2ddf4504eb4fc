export { MatchGames, MatchScore } from "./MatchScore";
export { SetupDialog } from "./SetupDialog";
export { SwapQuestion } from "./SwapQuestion";
