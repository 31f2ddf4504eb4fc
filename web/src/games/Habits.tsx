import { ChartSpline, GraduationCap } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { route } from "../api/routes";
import type { Habit } from "../api/study";
import { showError } from "../app/notices";
import { addressOf, query } from "../app/router";
import { TaskQueue } from "../app/tasks";
import { asSentence, plural, t } from "../app/texts";
import { reviewAndStore } from "../review/useReview";
import { useAddress } from "../study/useStudy";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import type { Search } from "./Filters";
import { MistakeLink } from "./MistakeLink";

const examplesShown = 2;

function HabitCard({ habit, practiceAddress }: { habit: Habit; practiceAddress: string }) {
  return (
    <li class="habit">
      <h3>
        {habit.title} <small>{plural("habits.times", habit.count)}</small>
      </h3>
      <p>{habit.advice}</p>
      <ol class="games">
        {habit.examples.slice(0, examplesShown).map((example) => (
          <MistakeLink key={example.game.id + example.number} {...example} />
        ))}
      </ol>
      <Link to={practiceAddress} class="button is-primary">
        <Icon shape={GraduationCap} />
        {plural("page.habits.practise", habit.examples.length)}
      </Link>
    </li>
  );
}

/** Reviews games one after another, until it is stopped or the screen is left. Each review is stored as it ends. */
function useReviewing(onReviewed?: () => void) {
  const [progress, setProgress] = useState<{ number: number; total: number; share: number }>();
  const [reviewed, setReviewed] = useState(0);
  const queue = useMemo(() => new TaskQueue(showError), []);
  useEffect(() => () => queue.stop(), []);
  const start = (ids: string[]) =>
    queue.start(async (abort) => {
      try {
        for (const [index, id] of ids.entries()) {
          const show = (fraction: number) =>
            setProgress({ number: index + 1, total: ids.length, share: (index + fraction) / ids.length });
          show(0);
          await reviewAndStore(id, "store", show, abort);
          setReviewed((count) => count + 1);
          onReviewed?.();
        }
      } catch (error) {
        if (!abort.aborted) throw error;
      } finally {
        setProgress(undefined);
      }
    });
  return { progress, reviewed, start, stop: () => queue.stop() };
}

/** A player's mistakes in their latest games, grouped by kind. */
export function Habits({ search, onReviewed }: { search: Search; onReviewed?(): void }) {
  const [limit, setLimit] = useState(query().get("limit") ?? "");
  const { progress, reviewed, start, stop } = useReviewing(onReviewed);
  const request = { ...search, limit };
  const { answer: report, errorMessage } = useFetch(route("habits", request), reviewed);
  useAddress(addressOf("/player", request));
  if (!report) return errorMessage ? <p class="lead">{asSentence(errorMessage)}</p> : null;

  const { unreviewed, games, total, maxLimit } = report;
  // Mistakes that have nothing in common are no habit to work on, however many they are.
  const habits = report.habits.toSorted((a, b) => Number(a.kind === "unclear") - Number(b.kind === "unclear"));
  const raisedLimit = Math.min(2 * games, total, maxLimit);
  return (
    <section class="shelf habits" aria-labelledby="habits">
      <h2 id="habits">{t("page.habits")}</h2>
      <p class="lead" role="status">
        {progress
          ? t("habits.progress", progress)
          : total === 0
            ? t("habits.no-games")
            : t("habits.games", { reviewed: report.reviewed, total })}
      </p>
      {progress && <progress aria-label={t("page.review.working")} value={progress.share} />}
      {progress ? (
        <Button label={t("page.practice.stop")} onClick={stop} />
      ) : unreviewed.length > 0 ? (
        <Button
          look="primary"
          icon={ChartSpline}
          label={plural("page.habits.review", unreviewed.length)}
          onClick={() => start(unreviewed)}
        />
      ) : (
        raisedLimit > games && <Button label={t("page.habits.older")} onClick={() => setLimit(String(raisedLimit))} />
      )}
      {report.reviewed > 0 && habits.length === 0 && <p>{t("habits.none")}</p>}
      {habits.length > 0 && (
        <ol>
          {habits.map((habit) => (
            <HabitCard key={habit.kind} habit={habit} practiceAddress={addressOf(`/habit/${habit.kind}`, request)} />
          ))}
        </ol>
      )}
    </section>
  );
}
