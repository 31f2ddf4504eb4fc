import { Check, ChevronDown, ChevronRight, Puzzle } from "lucide";
import { useEffect, useRef } from "preact/hooks";
import type { LessonOutline } from "../api/types";
import { catalogue } from "../app/catalogue";
import { gameName, tagline } from "../app/names";
import { query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Link } from "../ui/Button";
import { GameIcon } from "../ui/GameIcon";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { lessonAddress, puzzlesAddress } from "./addresses";
import { currentCourse, isDone, isSolved, nextAmong } from "./progress";

function LessonRow({ lesson, number, isNext }: { lesson: LessonOutline; number: number; isNext: boolean }) {
  const { game, name, title, summary, steps, puzzles } = lesson;
  const [done, solved] = [isDone(lesson), steps.filter(isSolved).length];
  return (
    <li data-done={done} aria-current={isNext ? "step" : undefined}>
      <Link to={lessonAddress(game, name)}>
        <span class="number">{done ? <Icon shape={Check} /> : number}</span>
        <span>
          <b>{title}</b> <small>{summary}</small>
          {(done || isNext) && <span class="spoken">{t(done ? "page.lesson.done" : "page.lesson.next")}</span>}
        </span>
        {!done && solved > 0 && <small>{`${solved}/${steps.length}`}</small>}
      </Link>
      {done && puzzles && (
        <Link to={puzzlesAddress(game, name)} class="button is-icon">
          <Icon shape={Puzzle} />
          <span class="spoken">{t("page.lesson.puzzles", { lesson: title })}</span>
        </Link>
      )}
    </li>
  );
}

function CourseCard({ game, lessons }: { game: string; lessons: LessonOutline[] }) {
  const box = useRef<HTMLDetailsElement>(null);
  const asked = query().get("course") === game;
  useEffect(() => {
    if (asked) box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const [done, next] = [lessons.filter(isDone).length, nextAmong(lessons, game)];
  return (
    <details ref={box} class="course" data-game={game} open={asked}>
      <summary>
        <GameIcon game={game} />
        <span>
          <b>{gameName(game)}</b>
          <small>{done > 0 ? t("page.course.count", { done, all: lessons.length }) : tagline(game)}</small>
          <span class="bars" aria-hidden="true">
            {lessons.map((lesson) => (
              <i key={lesson.name} data-done={isDone(lesson)} />
            ))}
          </span>
        </span>
        <Icon shape={ChevronDown} />
      </summary>
      <ol>
        {lessons.map((lesson, index) => (
          <LessonRow key={lesson.name} lesson={lesson} number={index + 1} isNext={lesson === next} />
        ))}
      </ol>
    </details>
  );
}

/** Every course with its lessons, under the one lesson to take next. */
export function Lessons() {
  useTitle(t("page.nav.learn"));
  const { answer, errorMessage } = useFetch("courses");
  if (errorMessage) return <ErrorScreen message={errorMessage} />;
  if (!answer) return null;
  const next = nextAmong(answer.lessons, currentCourse());
  return (
    <main class="sheet learn">
      <h1>{t("page.nav.learn")}</h1>
      <p class="lead">{t("page.learn.lead")}</p>
      {next && (
        <Link to={lessonAddress(next.game, next.name)} class="next-lesson">
          <span>
            <small>{t("page.lesson.next")}</small> <b>{`${gameName(next.game)} · ${next.title}`}</b>
          </span>
          <Icon shape={ChevronRight} />
        </Link>
      )}
      <div class="courses">
        {catalogue.value.games.map(({ name }) => (
          <CourseCard key={name} game={name} lessons={answer.lessons.filter(({ game }) => game === name)} />
        ))}
      </div>
    </main>
  );
}
