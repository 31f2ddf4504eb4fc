// What the person has done of the courses. lessons.Progress in Go reads the same two settings alike.
import { get } from "../api/client";
import { gameOf } from "../api/notation";
import type { LessonOutline } from "../api/types";
import { settings } from "../app/settings";
import { lessonAddress } from "./addresses";

export function isSolved(step: string): boolean {
  const { solved, learned } = settings.value;
  const [game = "", name = ""] = step.split(".");
  return solved.split(" ").includes(step) || (/^\d+$/.test(name) && learned.split(" ").includes(game));
}

export const isDone = (lesson: LessonOutline) => lesson.steps.every(isSolved);

/** The game of the latest solved step, or else that of the latest game. */
export const currentCourse = () =>
  settings.value.solved.split(" ").at(-1)?.split(".")[0] || gameOf(settings.value.setup.rules);

/** The first lesson that is left of a game's course or, after that, of a course that begins with it. */
export function nextAmong(lessons: LessonOutline[], game: string) {
  const nextOf = (course?: string) => lessons.find((lesson) => lesson.game === course && !isDone(lesson));
  const longer = lessons.find((lesson) => lesson.game !== game && lesson.steps[0]?.startsWith(`${game}.`));
  return nextOf(game) ?? nextOf(longer?.game);
}

/** The person's next lesson and its address, or nothing if they have finished the course. It fetches only titles. */
export async function nextLesson(game = currentCourse(), abort?: AbortSignal) {
  const lesson = nextAmong((await get("courses", abort)).lessons, game);
  return lesson && { ...lesson, address: lessonAddress(lesson.game, lesson.name) };
}
