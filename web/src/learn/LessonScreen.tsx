import { BookOpen, Check } from "lucide";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Move } from "../api/moves";
import { route } from "../api/routes";
import type { Lesson, LessonStep } from "../api/types";
import { layout } from "../app/device";
import { gameName } from "../app/names";
import { showError } from "../app/notices";
import { changeSettings, defaults, settings } from "../app/settings";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { startGame } from "../play/newGame";
import { ErrorScreen } from "../shell/ErrorScreen";
import { focusBoard, shortcut, useKeys } from "../table/keys";
import { PlayerBadge } from "../table/PlayerBadge";
import { pointedPreview, Table } from "../table/Table";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { Exercise, lessonSeats } from "./exercise";
import { RulesDialog, Tips } from "./RulesDialog";

function Instructions({ exercise, step, onNext }: { exercise: Exercise; step: LessonStep; onNext(): void }) {
  const { boardState } = exercise;
  const box = useRef<HTMLDivElement>(null);
  const phase = exercise.phase.value;
  const solved = phase === "solved";
  useEffect(() => {
    if (solved) box.current?.querySelector("button")?.focus();
  }, [solved]);
  const refusal = boardState.refusal.value?.text;
  const preview = phase === "ready" && pointedPreview(boardState)?.text;
  const cue = boardState.recentMoves.value.at(-1)?.cues.at(-1)?.text;
  const hint = exercise.missed.value && step.hint;
  return (
    <div ref={box} class="teaching" data-solved={solved}>
      <h2>
        {solved && <Icon shape={Check} />}
        {step.title}
      </h2>
      <p class="task">{solved ? step.success : step.text}</p>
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

function LessonDoneDialog({ lesson, onClose }: { lesson: Lesson; onClose(): void }) {
  const play = () => startGame({ ...defaults.setup, rules: lesson.rules }).catch(showError);
  const offer = (
    <Button look="primary" autofocus label={t("page.start", { game: gameName(lesson.game) })} onClick={play} />
  );
  return (
    <Dialog title={t("page.lesson.done")} wide footer={offer} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys can only scroll what holds the focus */}
      <div class="prose" tabIndex={0}>
        <p>{t("page.lesson.tips")}</p>
        <Tips tips={lesson.tips} />
      </div>
    </Dialog>
  );
}

const isSolved = (lesson: Lesson, index: number) =>
  settings.value.solved.split(" ").includes(`${lesson.game}.${index}`);

/** The first step that is still to do, or -1. */
const firstUnsolved = (lesson: Lesson) => lesson.steps.findIndex((_, index) => !isSolved(lesson, index));

function markSolved(lesson: Lesson, index: number) {
  const including = (list: string, item: string) => [...new Set(list.split(" ")).add(item)].join(" ").trim();
  changeSettings({ solved: including(settings.peek().solved, `${lesson.game}.${index}`) });
  if (firstUnsolved(lesson) < 0) changeSettings({ learned: including(settings.peek().learned, lesson.game) });
}

function LessonTable({ lesson }: { lesson: Lesson }) {
  const exercise = useMemo(() => new Exercise(), []);
  const [index, setIndex] = useState(() => Math.max(firstUnsolved(lesson), 0));
  const [dialog, setDialog] = useState<"rules" | "done">();
  const close = () => setDialog(undefined);
  const step = lesson.steps[index];
  const seats = lessonSeats(t("side.north"));
  const title = t("page.lesson", { game: gameName(lesson.game) });
  const pick = (move: Move) => exercise.pick(move, seats);
  useTitle(title);
  useEffect(() => () => exercise.close(), []);
  useEffect(() => step && exercise.begin(lesson.rules, step), [step]);
  const solved = exercise.phase.value === "solved";
  useLayoutEffect(() => {
    if (solved) markSolved(lesson, index);
  }, [solved]);
  useKeys((key) => shortcut(key, exercise.boardState, seats, pick));

  const { boardState } = exercise;
  const view = boardState.view.value;
  if (!view || !step) return null;
  const next = () => {
    const following = index + 1 < lesson.steps.length ? index + 1 : firstUnsolved(lesson);
    if (following < 0) return setDialog("done");
    setIndex(following);
    focusBoard();
  };
  const isDesktop = layout.value === "desktop";
  const guide = (
    <>
      <div class="title">
        <h1>{title}</h1>
        <Button look="icon" icon={BookOpen} label={t("page.rules")} onClick={() => setDialog("rules")} />
      </div>
      <ol class="steps">
        {lesson.steps.map((other, number) => (
          <li key={other.title}>
            <button type="button" aria-current={number === index ? "step" : undefined} onClick={() => setIndex(number)}>
              <b>{isSolved(lesson, number) ? <Icon shape={Check} /> : number + 1}</b>{" "}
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
        <Instructions exercise={exercise} step={step} onNext={next} />
      </div>
      {isDesktop && <div class="panel">{guide}</div>}
      {dialog === "rules" && <RulesDialog rules={lesson.rules} onClose={close} />}
      {dialog === "done" && <LessonDoneDialog lesson={lesson} onClose={close} />}
    </main>
  );
}

export function LessonScreen({ game }: { game: string }) {
  const { answer, errorMessage } = useFetch(route("lessons/{id}", { id: game }));
  if (errorMessage) return <ErrorScreen message={errorMessage} />;
  return answer ? <LessonTable lesson={answer} /> : null;
}
