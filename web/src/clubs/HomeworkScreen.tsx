import { Check, Play } from "lucide";
import { route } from "../api/routes";
import { query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { Header } from "../events/Header";
import { Diagram } from "../puzzles/Diagram";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { GameRows } from "./GameRows";
import { playForHomework } from "./HomeworkResult";
import { describeHeading, describeProgress, type Sheet } from "./names";
import { TaskTable, taskAddress } from "./TaskTable";

function Games({ sheet }: { sheet: Sheet }) {
  const isOpen = sheet.games.some(({ ending }) => !ending);
  return (
    <>
      {!sheet.finished && (
        <Button
          look="primary"
          icon={Play}
          label={t(isOpen ? "page.continue" : "club.game.play")}
          onClick={() => playForHomework(sheet.id)}
        />
      )}
      <p class="lead">{t("club.game.note")}</p>
      {sheet.games.length > 0 && (
        <section class="box">
          <GameRows games={sheet.games} name="" own forHomework />
        </section>
      )}
    </>
  );
}

function Tasks({ sheet }: { sheet: Sheet }) {
  const next = sheet.tries.findIndex(({ solved }) => !solved);
  return (
    <>
      {next >= 0 && (
        <Link to={taskAddress(sheet.id, next)} class="button is-primary">
          {t(sheet.tries.some(({ tried }) => tried) ? "page.continue" : "club.begin")}
        </Link>
      )}
      <ol class="diagrams">
        {sheet.tasks.map((task, index) => (
          <li key={index}>
            <Link to={taskAddress(sheet.id, index)} class="card">
              <b>
                {sheet.tries[index]?.solved && <Icon shape={Check} />} {`${index + 1}. ${task.title}`}
                {sheet.tries[index]?.solved && <span class="spoken">{t("club.done")}</span>}
              </b>
              <Diagram puzzle={task} />
            </Link>
          </li>
        ))}
      </ol>
    </>
  );
}

/** One assignment as the member who is to do it sees it, or with "task" in the address one of its positions. */
export function HomeworkScreen({ id }: { id: string }) {
  const { answer: sheet, errorMessage } = useFetch(route("homework/{id}", { id }));
  useTitle(sheet?.title ?? t("club.tab.homework"));
  if (!sheet) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;
  const index = Number(query().get("task")) - 1;
  const task = sheet.tasks[index];
  if (task) return <TaskTable sheet={sheet} index={index} task={task} />;
  return (
    <main class="sheet people club">
      <Header title={sheet.title} note={describeHeading(sheet)} back="/homework" />
      <p role="status">
        <b>{describeProgress(sheet, sheet)}</b>
      </p>
      {sheet.kind === "games" ? <Games sheet={sheet} /> : <Tasks sheet={sheet} />}
    </main>
  );
}
