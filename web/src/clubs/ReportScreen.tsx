import { useState } from "preact/hooks";
import { patch, remove } from "../api/client";
import { route, type Schemas } from "../api/routes";
import { addressOf, navigate } from "../app/router";
import { joinSentences, t } from "../app/texts";
import { useTitle } from "../app/title";
import { usePolling } from "../app/usePolling";
import { Header } from "../events/Header";
import { Scrolling } from "../events/Standings";
import { Diagram } from "../puzzles/Diagram";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Button, Link } from "../ui/Button";
import { Confirmed } from "../ui/Confirmed";
import { FormDialog } from "../ui/FormDialog";
import { Switch, TextField } from "../ui/fields";
import { useChanges, useFetch } from "../ui/useFetch";
import { GameRows } from "./GameRows";
import { describeHeading, describeMoves, describeProgress, type Report } from "./names";

type TaskReport = Report["tasks"][number];

/** A tick for a right first try, and otherwise the move of that try, with a tick once the task is solved. */
function TriesCell({ task, tries: { wrong, solved, tried } }: { task: TaskReport; tries: Schemas["clubs.Tries"] }) {
  const [first] = wrong;
  return (
    <td data-first={first ? "wrong" : solved ? "right" : undefined}>
      {first ? `✗ ${describeMoves(task, first)}${solved ? " ✓" : ""}` : solved ? "✓" : tried ? "…" : ""}
    </td>
  );
}

const Grid = ({ report }: { report: Report }) => (
  <section class="box">
    <Scrolling label={t("club.firstTries")}>
      <thead>
        <tr>
          <th class="name-cell">{t("event.column.name")}</th>
          {report.tasks.map((_, index) => (
            <th key={index}>{index + 1}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {report.members.map((member) => (
          <tr key={member.id}>
            <td class="name-cell">
              <Link to={`/member/${member.id}`}>
                <bdi>{member.name}</bdi>
              </Link>{" "}
              <small>{describeProgress(report, member)}</small>
            </td>
            {report.tasks.map((task, index) => {
              const tries = member.tries[index];
              return tries && <TriesCell key={index} task={task} tries={tries} />;
            })}
          </tr>
        ))}
      </tbody>
    </Scrolling>
    <small>{joinSentences(t("club.firstTries.note"), t("club.firstTries.begun"))}</small>
  </section>
);

const TaskCards = ({ report, shown }: { report: Report; shown: number[] }) => (
  <ol class="diagrams">
    {shown.map((index) => {
      const task = report.tasks[index] as TaskReport;
      const { rules, position, answer, tried, missed, common, times } = task;
      return (
        <li key={index}>
          <Link to={addressOf("/analysis", { rules, position, moves: answer, at: "" })} class="card">
            <b>{`${index + 1}. ${task.title}`}</b>
            <Diagram puzzle={task} />
            <small>{t("club.answer", { moves: describeMoves(task, answer) })}</small>
            {tried > 0 && <small>{t("club.missed", { missed, tried })}</small>}
            {common && <small>{t("club.common", { moves: describeMoves(task, common), times })}</small>}
          </Link>
        </li>
      );
    })}
  </ol>
);

function ChangeDialog({ report, onClose }: { report: Report; onClose(): void }) {
  const [fields, setFields] = useState({ title: report.title, due: report.due, members: [] as string[] });
  const { members } = fields;
  const others = useFetch(route("clubs/{id}", { id: report.club })).answer?.members.filter(
    ({ id, role }) => role !== "coach" && !report.members.some((given) => given.id === id),
  );
  const toggle = (id: string) => (members.includes(id) ? members.filter((other) => other !== id) : [...members, id]);
  return (
    <FormDialog
      title={t("club.homework.change")}
      label={t("event.save")}
      submit={() => patch(route("homework/{id}", { id: report.id }), fields)}
      onClose={onClose}
    >
      <TextField
        label={t("event.name")}
        maxLength={100}
        value={fields.title}
        onChange={(title) => setFields({ ...fields, title })}
      />
      <TextField
        type="date"
        label={t("club.homework.due")}
        value={fields.due}
        onChange={(due) => setFields({ ...fields, due })}
      />
      {Boolean(others?.length) && <b>{t("club.homework.giveTo")}</b>}
      {others?.map(({ id, name }) => (
        <Switch
          key={id}
          label={name}
          on={members.includes(id)}
          onChange={() => setFields({ ...fields, members: toggle(id) })}
        />
      ))}
    </FormDialog>
  );
}

/** Who has done what of one assignment. It follows along, so that a coach can watch a class at work. */
export function ReportScreen({ id }: { id: string }) {
  const [changes, changed] = useChanges();
  const [changing, setChanging] = useState(false);
  usePolling(async () => changed(), 5000);
  const { answer: report, errorMessage } = useFetch(route("homework/{id}/report", { id }), changes);
  useTitle(report?.title ?? t("club.tab.homework"));
  if (!report) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;
  const { members, tasks, hardest } = report;
  const back = `/club/${report.club}?tab=homework`;
  const close = () => {
    setChanging(false);
    changed();
  };
  return (
    <main class="sheet people club">
      <Header title={report.title} note={describeHeading(report)} back={back} />
      <b>{t("club.finishedBy", { done: members.filter(({ finished }) => finished).length, total: members.length })}</b>
      {tasks.length > 0 ? (
        <Grid report={report} />
      ) : (
        members.map((member) => (
          <section key={member.id} class="box">
            <h2>
              <Link to={`/member/${member.id}`}>
                <bdi>{member.name}</bdi>
              </Link>{" "}
              <small>{describeProgress(report, member)}</small>
            </h2>
            <GameRows games={member.games} name={member.name} own={false} forHomework />
          </section>
        ))
      )}
      {hardest.length > 0 && (
        <>
          <h2>{t("club.hardest")}</h2>
          <TaskCards report={report} shown={hardest} />
        </>
      )}
      {tasks.length > 0 && (
        <details>
          <summary>{t("club.allTasks")}</summary>
          <TaskCards report={report} shown={tasks.map((_, index) => index)} />
        </details>
      )}
      <div class="offers">
        <Button label={t("club.homework.change")} onClick={() => setChanging(true)} />
        <Confirmed
          label="club.homework.delete"
          note="club.homework.delete.note"
          act={() => remove(route("homework/{id}", { id })).then(() => navigate(back, "replace"))}
        />
      </div>
      {changing && <ChangeDialog report={report} onClose={close} />}
    </main>
  );
}
