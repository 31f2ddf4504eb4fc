import { useEffect, useState } from "preact/hooks";
import { route } from "../api/routes";
import type { Course, Lesson } from "../api/types";
import { gameName } from "../app/names";
import { showError } from "../app/notices";
import { navigate, query, replaceAddress } from "../app/router";
import { defaults } from "../app/settings";
import { asSentence, t } from "../app/texts";
import { useTitle } from "../app/title";
import { startGame } from "../play/newGame";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Button, Link } from "../ui/Button";
import { useFetch } from "../ui/useFetch";
import { courseListAddress, lessonAddress, lessonPuzzleAddress } from "./addresses";
import { LessonTable } from "./LessonTable";
import { isSolved } from "./progress";
import { Tips } from "./RulesDialog";

function CourseDone({ course: { game, tips } }: { course: Course }) {
  const play = () => startGame({ ...defaults.setup, rules: game }).catch(showError);
  useTitle(`${gameName(game)} · ${t("page.course.done")}`);
  return (
    <main class="sheet learn">
      <h1>{t("page.course.done")}</h1>
      <p class="lead">{t("page.lesson.tips")}</p>
      <div class="toolbar">
        <Button look="primary" label={t("page.start", { game: gameName(game) })} onClick={play} />
        <Link to={courseListAddress(game)} class="button is-plain">
          {t("page.course.all")}
        </Link>
      </div>
      <Tips tips={tips} />
    </main>
  );
}

/** Goes to the puzzle screen, with the lesson's puzzles as a set. */
function LessonPuzzles({ game, lesson }: { game: string; lesson: Lesson }) {
  const { answer, errorMessage } = useFetch(route("courses/{id}/puzzles", { id: game, lesson: lesson.name }));
  const positions = answer?.puzzles.map(({ position }) => position) ?? [];
  useEffect(() => {
    const set = { rules: game, title: lesson.title, positions };
    if (positions[0]) navigate(lessonPuzzleAddress(set, lesson.name, positions[0]), "replace");
  }, [answer]);
  const problem = errorMessage ?? (answer?.puzzles.length === 0 && asSentence(answer.warning));
  return problem ? <ErrorScreen message={problem} /> : null;
}

/** The name of the lesson that the address asks for, or "" for the end of the course. */
function chooseLesson({ lessons }: Course): string {
  const named = query().get("lesson") ?? query().get("puzzles");
  if (named) return named;
  const isOpen = (lesson: Lesson) => !lesson.steps.every((step) => isSolved(step.id));
  const later = lessons.slice(lessons.findIndex(({ name }) => name === query().get("after")) + 1);
  return (later.find(isOpen) ?? lessons.find(isOpen) ?? later[0])?.name ?? "";
}

function CourseScreen({ course }: { course: Course }) {
  const [{ name, asksForPuzzles }] = useState(() => ({
    name: chooseLesson(course),
    asksForPuzzles: query().has("puzzles"),
  }));
  const lesson = course.lessons.find((other) => other.name === name);
  const puzzles = asksForPuzzles && lesson?.puzzles;
  useEffect(() => {
    if (lesson && !puzzles) replaceAddress(lessonAddress(course.game, name));
  }, []);
  if (!name) return <CourseDone course={course} />;
  if (!lesson) return <ErrorScreen message={t("page.noSuchPage")} />;
  const Screen = puzzles ? LessonPuzzles : LessonTable;
  return <Screen game={course.game} lesson={lesson} />;
}

export function LessonScreen({ game }: { game: string }) {
  const { answer, errorMessage } = useFetch(route("courses/{id}", { id: game }));
  if (errorMessage) return <ErrorScreen message={errorMessage} />;
  return answer ? <CourseScreen course={answer} /> : null;
}
