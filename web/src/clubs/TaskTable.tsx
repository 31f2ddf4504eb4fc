import { ArrowLeft, BookOpen, Check } from "lucide";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { ownName } from "../app/catalogue";
import { layout } from "../app/device";
import { navigate } from "../app/router";
import { t } from "../app/texts";
import { opponent } from "../board/slots";
import { RulesDialog } from "../learn/RulesDialog";
import { focusBoard, shortcut, useKeys } from "../table/keys";
import { PlayerBadge } from "../table/PlayerBadge";
import { Table } from "../table/Table";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { TaskAttempt } from "./attempt";
import type { Sheet, Task } from "./names";

export const taskAddress = (homework: string, index: number) => `/homework/${homework}?task=${index + 1}`;

function Feedback({ attempt, task, onNext }: { attempt: TaskAttempt; task: Task; onNext(): void }) {
  const [phase, remark] = [attempt.phase.value, attempt.remark.value];
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector("button")?.focus(), [phase]);
  const retry = () => {
    attempt.setUp();
    focusBoard();
  };
  const refusal = attempt.boardState.refusal.value?.text;
  if (phase === "solved" || phase === "wrong")
    return (
      <div ref={box} class="teaching" data-solved={phase === "solved"} data-wrong={phase === "wrong" || undefined}>
        <h2>
          {phase === "solved" && <Icon shape={Check} />}
          {t(`page.puzzle.${phase}`)}
        </h2>
        <p class="task">{remark}</p>
        <Button
          look="primary"
          label={t(phase === "solved" ? "page.continue" : "page.retry")}
          onClick={phase === "solved" ? onNext : retry}
        />
      </div>
    );
  return (
    <div ref={box} class="teaching">
      <h2>{task.title}</h2>
      <p class="task">{remark || task.text || t("club.task.note")}</p>
      <p class="remark" data-tone={refusal ? "refusal" : undefined}>
        {refusal || attempt.boardState.lastCue(attempt.seats)}
      </p>
    </div>
  );
}

export function TaskTable({ sheet, index, task }: { sheet: Sheet; index: number; task: Task }) {
  const attempt = useMemo(() => new TaskAttempt(sheet.id, index, task, sheet.tries[index]), []);
  const [showsRules, setShowsRules] = useState(false);
  const { boardState, seats } = attempt;
  useEffect(() => {
    attempt.setUp();
    return () => attempt.close();
  }, []);
  useKeys((key, event) => shortcut(key, boardState, seats, (move) => event.repeat || attempt.pick(move)));
  const view = boardState.view.value;
  if (!view) return null;

  const unsolved = sheet.tries.flatMap(({ solved }, at) => (solved || at === index ? [] : [at]));
  const following = unsolved.find((at) => at > index) ?? unsolved[0];
  const back = `/homework/${sheet.id}`;
  const isDesktop = layout.value === "desktop";
  const guide = (
    <div class="title">
      <Link to={back} class="button is-icon">
        <Icon shape={ArrowLeft} />
        <span class="spoken">{t("event.back")}</span>
      </Link>
      <h1 dir="auto">
        {`${sheet.title} · ${index + 1}/${sheet.total}`} <small class="doer">{ownName()}</small>
      </h1>
      <Button look="icon" icon={BookOpen} label={t("page.rules")} onClick={() => setShowsRules(true)} />
    </div>
  );
  return (
    <main class="table lesson homework" data-phase={attempt.phase.value}>
      {!isDesktop && guide}
      <div class="arena">
        {isDesktop && <PlayerBadge boardState={boardState} seats={seats} side={opponent(task.turn)} edge="far" />}
        <Table
          boardState={boardState}
          view={view}
          seats={seats}
          near={task.turn}
          open={attempt.phase.value === "ready"}
          hideCoach
          onPick={(move) => attempt.pick(move)}
          onTap={() => boardState.animator.skip()}
        />
        {isDesktop && <PlayerBadge boardState={boardState} seats={seats} side={task.turn} edge="near" />}
        <Feedback
          attempt={attempt}
          task={task}
          onNext={() => navigate(following === undefined ? back : taskAddress(sheet.id, following))}
        />
      </div>
      {isDesktop && <div class="panel">{guide}</div>}
      {showsRules && <RulesDialog rules={task.rules} onClose={() => setShowsRules(false)} />}
    </main>
  );
}
