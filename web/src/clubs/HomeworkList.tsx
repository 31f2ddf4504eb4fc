// A member's own homework.
import { Check, ChevronRight, NotebookPen } from "lucide";
import { get } from "../api/client";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { usePolling } from "../app/usePolling";
import { Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useChanges, useFetch } from "../ui/useFetch";
import { describeHeading, describeProgress, type Given } from "./names";

const onTheHome = 3;

const HomeworkCards = ({ homework }: { homework: Given[] }) => (
  <div class="tiles">
    {homework.map((given) => (
      <Link key={given.id} to={`/homework/${given.id}`} class="card">
        <span class="emblem">
          <Icon shape={given.finished ? Check : NotebookPen} />
        </span>
        <span>
          <b dir="auto">{given.title}</b> <small>{describeHeading(given)}</small>{" "}
          <small>{describeProgress(given, given)}</small>
        </span>
        <Icon shape={ChevronRight} />
      </Link>
    ))}
  </div>
);

/** What is left, for the first screen. */
export function HomeworkLeft() {
  const left = useFetch("homework").answer?.homework.filter(({ finished }) => !finished) ?? [];
  if (left.length === 0) return null;
  return (
    <section class="open-games" aria-label={t("club.tab.homework")}>
      <h2>
        {t("club.tab.homework")}
        {left.length > onTheHome && <Link to="/homework">{t("page.showMore")}</Link>}
      </h2>
      <HomeworkCards homework={left.slice(0, onTheHome)} />
    </section>
  );
}

/** The address of the unfinished homework that a lesson is, if any. */
export async function homeworkAddress(step: string, abort: AbortSignal) {
  const { homework } = await get("homework", abort);
  const given = homework.find(({ firstStep, finished }) => firstStep === step && !finished);
  return given && `/homework/${given.id}`;
}

/** That of one club, or of all. */
export function OwnHomework({ club }: { club?: string }) {
  const [polls, poll] = useChanges();
  usePolling(async () => poll(), 15_000);
  const homework = useFetch("homework", polls).answer?.homework.filter((given) => !club || given.club === club);
  if (!homework) return null;
  return (
    <>
      {homework.every(({ finished }) => finished) && <p class="lead">{t("club.homework.nothingLeft")}</p>}
      <HomeworkCards homework={homework} />
    </>
  );
}

export function HomeworkList() {
  useTitle(t("club.tab.homework"));
  return (
    <main class="sheet people narrow">
      <h1>{t("club.tab.homework")}</h1>
      <OwnHomework />
    </main>
  );
}
