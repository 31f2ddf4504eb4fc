// The screens of the library. They are a script of their own, which a first board does not wait for.
export { ImportDialog } from "../files/ImportDialog";
export { HabitScreen } from "./HabitScreen";
export { MyGames } from "./MyGames";
export { PlayerScreen } from "./PlayerScreen";
