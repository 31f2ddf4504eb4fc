import { ArrowLeft, BookOpen, Check } from "lucide";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Move } from "../api/moves";
import type { Lesson, LessonStep } from "../api/types";
import { catalogue, isFourRows } from "../app/catalogue";
import { layout } from "../app/device";
import { gameName } from "../app/names";
import { navigate } from "../app/router";
import { addSolvedStep } from "../app/settings";
import { joinSentences, t } from "../app/texts";
import { useTitle } from "../app/title";
import { clubs } from "../shell/scripts";
import { focusBoard, shortcut, useKeys } from "../table/keys";
import { PlayerBadge } from "../table/PlayerBadge";
import { pointedPreview, Table } from "../table/Table";
import { Button, Link } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { afterLessonAddress, courseListAddress, puzzlesAddress } from "./addresses";
import { Exercise, lessonSeats } from "./exercise";
import { isSolved } from "./progress";
import { RulesDialog } from "./RulesDialog";

function Instructions(props: { game: string; exercise: Exercise; step: LessonStep; onNext(): void }) {
  const { game, exercise, step, onNext } = props;
  const { boardState } = exercise;
  const box = useRef<HTMLDivElement>(null);
  const phase = exercise.phase.value;
  const solved = phase === "solved";
  useEffect(() => {
    if (solved) box.current?.querySelector("button")?.focus();
  }, [solved]);
  const refusal = boardState.refusal.value?.text;
  // On a phone, the question about a four-row move covers the preview.
  const isCovered = boardState.choice.value && layout.value !== "desktop";
  const preview = phase === "ready" && !isCovered && pointedPreview(boardState)?.text;
  const cue = boardState.lastCue(lessonSeats(t("side.north")));
  const isFirst = step.id.endsWith(".0") && !isFourRows(game); // the first step on four rows says whose they are
  const text = joinSentences(isFirst && t("page.lesson.row"), step.text);
  const hint = exercise.missed.value && step.hint;
  return (
    <div ref={box} class="teaching" data-solved={solved}>
      <h2>
        {solved && <Icon shape={Check} />}
        {step.title}
      </h2>
      <p class="task">{solved ? step.success : text}</p>
      {solved ? (
        <Button look="primary" label={t("page.continue")} onClick={onNext} />
      ) : (
        <p class="remark" data-tone={refusal ? "refusal" : hint ? "hint" : "preview"}>
          {refusal || hint || preview || cue}
        </p>
      )}
    </div>
  );
}

function LessonDoneDialog({ game, lesson, onClose }: { game: string; lesson: Lesson; onClose(): void }) {
  const solve = () => navigate(puzzlesAddress(game, lesson.name));
  const offers = (
    <>
      <Link to={afterLessonAddress(game, lesson.name)} class="button is-plain">
        {t("page.continue")}
      </Link>
      <Button look="primary" autofocus label={t("page.lesson.solve")} onClick={solve} />
    </>
  );
  return (
    <Dialog title={t("page.lesson.done")} footer={offers} onClose={onClose}>
      <p>{t("page.lesson.practise")}</p>
    </Dialog>
  );
}

/** The first step that is still to do, or -1. */
const firstUnsolved = (lesson: Lesson) => lesson.steps.findIndex((step) => !isSolved(step.id));

/** A lesson that a coach has set is done as homework, where it counts. */
function useHomeworkInstead({ steps: [first] }: Lesson) {
  useEffect(() => {
    if (!catalogue.peek().account || !first) return;
    const left = new AbortController();
    clubs
      .load()
      .then((loaded) => loaded?.homeworkAddress(first.id, left.signal))
      .then((address) => address && !left.signal.aborted && navigate(address, "replace"))
      .catch(() => {}); // the lesson then stays open
    return () => left.abort();
  }, [first?.id]);
}

export function LessonTable({ game, lesson }: { game: string; lesson: Lesson }) {
  const exercise = useMemo(() => new Exercise(), []);
  const [index, setIndex] = useState(() => Math.max(firstUnsolved(lesson), 0));
  const [dialog, setDialog] = useState<"rules" | "done">();
  const close = () => setDialog(undefined);
  const step = lesson.steps[index];
  const seats = lessonSeats(t("side.north"));
  const title = `${gameName(game)} · ${lesson.title}`;
  const pick = (move: Move) => exercise.pick(move, seats);
  useTitle(title);
  useEffect(() => () => exercise.close(), []);
  useHomeworkInstead(lesson);
  useEffect(() => step && exercise.begin(game, step), [step]);
  const solved = exercise.phase.value === "solved";
  useLayoutEffect(() => {
    if (solved && step) addSolvedStep(step.id);
  }, [solved]);
  useKeys((key) => shortcut(key, exercise.boardState, seats, pick));

  const { boardState } = exercise;
  const view = boardState.view.value;
  if (!view || !step) return null;
  const next = () => {
    const following = index + 1 < lesson.steps.length ? index + 1 : firstUnsolved(lesson);
    if (following < 0) return lesson.puzzles ? setDialog("done") : navigate(afterLessonAddress(game, lesson.name));
    setIndex(following);
    focusBoard();
  };
  const isDesktop = layout.value === "desktop";
  const guide = (
    <>
      <div class="title">
        <Link to={courseListAddress(game)} class="button is-icon">
          <Icon shape={ArrowLeft} />
          <span class="spoken">{t("page.course.all")}</span>
        </Link>
        <h1>{title}</h1>
        <Button look="icon" icon={BookOpen} label={t("page.rules")} onClick={() => setDialog("rules")} />
      </div>
      <ol class="steps">
        {lesson.steps.map((other, number) => (
          <li key={other.id}>
            <button type="button" aria-current={number === index ? "step" : undefined} onClick={() => setIndex(number)}>
              <b>{isSolved(other.id) ? <Icon shape={Check} /> : number + 1}</b>{" "}
              <span class={isDesktop ? undefined : "spoken"}>{other.title}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );

  return (
    <main class="table lesson" data-phase={exercise.phase.value}>
      {!isDesktop && guide}
      <div class="arena">
        {isDesktop && <PlayerBadge boardState={boardState} seats={seats} side="north" edge="far" />}
        <Table
          boardState={boardState}
          view={view}
          seats={seats}
          near="south"
          open={exercise.phase.value === "ready"}
          onPick={pick}
          onTap={() => boardState.animator.skip()}
        />
        {isDesktop && <PlayerBadge boardState={boardState} seats={seats} side="south" edge="near" />}
        <Instructions game={game} exercise={exercise} step={step} onNext={next} />
      </div>
      {isDesktop && <div class="panel">{guide}</div>}
      {dialog === "rules" && <RulesDialog rules={game} onClose={close} />}
      {dialog === "done" && <LessonDoneDialog game={game} lesson={lesson} onClose={close} />}
    </main>
  );
}
