// The addresses of the courses' screens.
import { addressOf } from "../app/router";
import type { PuzzleSet } from "../puzzles/addresses";

/** The list of all lessons, with one game's course open. */
export const courseListAddress = (game: string) => addressOf("/learn", { course: game });

export const lessonAddress = (game: string, lesson: string) => addressOf(`/learn/${game}`, { lesson });

/** Leads to the first of a lesson's puzzles. */
export const puzzlesAddress = (game: string, lesson: string) => addressOf(`/learn/${game}`, { puzzles: lesson });

/** Leads to the lesson that is to be taken after this one, or to the end of the course. */
export const afterLessonAddress = (game: string, lesson: string) => addressOf(`/learn/${game}`, { after: lesson });

/** One puzzle of the set that follows a lesson. */
export const lessonPuzzleAddress = ({ rules, title, positions }: PuzzleSet, lesson: string, position: string) =>
  addressOf("/puzzle", { rules, position, title, set: positions.join(), lesson });

/** Where the puzzle screen leads from a lesson's puzzle, given the one that follows it. */
export const aroundLessonPuzzle = (set: PuzzleSet, lesson: string, following?: string) => ({
  back: courseListAddress(set.rules),
  next: following ? lessonPuzzleAddress(set, lesson, following) : afterLessonAddress(set.rules, lesson),
});
