import { splitMoves } from "../api/moves";
import { route } from "../api/routes";
import { addressOf, navigate, query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { PracticeTable } from "../review/PracticeTable";
import { ErrorScreen } from "../shell/ErrorScreen";
import { useFetch } from "../ui/useFetch";
import { searchInAddress } from "./Filters";

/** The practice set for one kind of a player's mistakes. */
export function HabitScreen({ kind }: { kind: string }) {
  const request = { ...searchInAddress(), limit: query().get("limit") ?? "" };
  const { answer, errorMessage } = useFetch(route("habits", request));
  const habit = answer?.habits.find((habit) => habit.kind === kind);
  useTitle(habit?.title ?? t("page.practice"));
  if (!answer) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;
  if (!habit) return <ErrorScreen message={t("page.habits.gone")} />;
  const exercises = habit.examples.map((example) => ({
    rules: example.game.rules,
    start: example.start,
    seats: example.game,
    moves: splitMoves(example.moves),
    mistake: example,
  }));
  return (
    <PracticeTable
      title={habit.title}
      exercises={exercises}
      leaveLabel={t("page.habits.back")}
      onLeave={() => navigate(addressOf("/player", request))}
    />
  );
}
