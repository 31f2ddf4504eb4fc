import { ChartSpline, NotebookPen } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ask, patch, post, remove } from "../api/client";
import { route, type Schemas } from "../api/routes";
import { everydayName } from "../app/names";
import { showError } from "../app/notices";
import { addressOf, navigate } from "../app/router";
import { TaskQueue } from "../app/tasks";
import { plural, t } from "../app/texts";
import { useTitle } from "../app/title";
import { Header } from "../events/Header";
import { formatDate } from "../games/Entry";
import { RatingGraph } from "../people/RatingGraph";
import { formatRating } from "../people/seeks";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Button } from "../ui/Button";
import { Confirmed } from "../ui/Confirmed";
import { Switch, TextField } from "../ui/fields";
import { Row } from "../ui/Row";
import { useChanges, useFetch } from "../ui/useFetch";
import { showCards } from "./Cards";
import { GameRows } from "./GameRows";
import { HomeworkDialog } from "./HomeworkDialog";
import { describeMember } from "./Members";
import { type Club, describeHeading, describeProgress } from "./names";

interface Props {
  page: Schemas["clubs.Page"];
  club: Club;
  onChange(): void;
}

function Ratings({ page }: Props) {
  return (
    <section class="box">
      <h2>{t("club.ratings")}</h2>
      {page.ratings.length === 0 && <p>{t("club.ratings.none")}</p>}
      {page.ratings.map((ratings) => {
        const known = [
          ratings.people && t("club.rating.people", { rating: formatRating(ratings.people) }),
          ...(["homework", "computer", "puzzles"] as const).map(
            (kind) => ratings[kind] && t(`club.rating.${kind}`, { rating: ratings[kind] }),
          ),
        ];
        return (
          <div key={ratings.game}>
            <b>{everydayName(ratings.game)}</b>
            <p>{known.filter(Boolean).join(" · ")}</p>
            {ratings.people && <RatingGraph history={ratings.people.history} />}
          </div>
        );
      })}
    </section>
  );
}

/** The member's recurring errors, each of which a coach can set as homework. Each review is stored as it ends. */
function Errors({ page, club, onChange }: Props) {
  const { habits, unreviewed, reviewed, games } = page.habits;
  const [progress, setProgress] = useState<{ number: number; total: number }>();
  const [chosen, setChosen] = useState<(typeof habits)[number]>();
  const queue = useMemo(() => new TaskQueue(showError), []);
  useEffect(() => () => queue.stop(), []);
  const review = () =>
    queue.start(async (abort) => {
      try {
        for (const [index, game] of unreviewed.entries()) {
          setProgress({ number: index + 1, total: unreviewed.length });
          await ask(route("members/{id}/review", { id: page.id }), { game }, abort);
          onChange();
        }
      } finally {
        setProgress(undefined);
      }
    });
  return (
    <section class="box">
      <h2>{t("club.errors")}</h2>
      <p class="lead" role="status">
        {progress
          ? t("habits.progress", progress)
          : games
            ? t("habits.games", { reviewed, total: games })
            : t("club.games.none")}
      </p>
      {!progress && unreviewed.length > 0 && (
        <Button
          look="primary"
          icon={ChartSpline}
          label={plural("page.habits.review", unreviewed.length)}
          onClick={review}
        />
      )}
      {reviewed > 0 && habits.length === 0 && <p>{t("habits.none")}</p>}
      <ul class="rows">
        {habits.map((habit) => (
          <Row key={habit.kind} name={`${habit.title} · ${plural("habits.times", habit.count)}`} note={habit.advice}>
            {club.role === "coach" && (
              <Button icon={NotebookPen} label={t("club.errors.set")} onClick={() => setChosen(habit)} />
            )}
          </Row>
        ))}
      </ul>
      {habits.some(({ examples }) => examples.length > 0) && (
        <details>
          <summary>{t("club.errors.examples")}</summary>
          <ul class="rows">
            {habits.flatMap(({ title, examples }) =>
              examples.map(({ game, number, start, moves }) => (
                <Row
                  key={game.id + number}
                  name={title}
                  note={`${everydayName(game.rules)} · ${formatDate(game)} · ${t("page.moveNumber", { move: number })}`}
                  to={addressOf("/analysis", { rules: game.rules, position: start, moves })}
                />
              )),
            )}
          </ul>
        </details>
      )}
      {chosen && (
        <HomeworkDialog
          club={club}
          given={{ kind: "mistakes", member: page.id, habit: chosen.kind, members: [page.id] }}
          onClose={() => setChosen(undefined)}
        />
      )}
    </section>
  );
}

function Manage({ page, club, onChange }: Props) {
  const { id, role } = page;
  const [name, setName] = useState(page.name);
  const address = route("members/{id}", { id });
  const change = (fields: Schemas["clubs.MemberRequest"]) => patch(address, fields).then(onChange, showError);
  const [isOwn, isCoach, isPupil] = [id === club.you, club.role === "coach", role === "pupil"];
  const removal = isOwn ? "club.leave" : isPupil ? "club.pupil.delete" : "club.member.remove";
  return (
    <section class="box">
      {isOwn ? (
        <Switch
          label={t("club.shares")}
          note={t("club.shares.note")}
          on={page.shares}
          onChange={() => change({ shares: !page.shares })}
        />
      ) : (
        <p class="lead">{t(page.shares ? "club.shares.yes" : "club.shares.no")}</p>
      )}
      {isCoach && isPupil && (
        <>
          <Switch
            label={t("club.outside")}
            note={t("club.outside.note")}
            on={page.outside}
            onChange={() => change({ outside: !page.outside })}
          />
          <div class="inline-form">
            <TextField
              label={t("event.column.name")}
              value={name}
              onChange={setName}
              onEnter={() => change({ name })}
            />
            <Button label={t("event.save")} disabled={name === page.name} onClick={() => change({ name })} />
          </div>
          <Confirmed
            label="club.card.new"
            note="club.card.new.note"
            act={async () => showCards(club.id, [await post(route("members/{id}/card", { id }))])}
          />
        </>
      )}
      {isCoach && !isPupil && (
        <Switch
          label={t("club.role.coach")}
          note={t("club.coach.note")}
          on={role === "coach"}
          onChange={() => change({ role: role === "coach" ? "member" : "coach" })}
        />
      )}
      {(isCoach || !isPupil) && (
        <Confirmed
          label={removal}
          note={`${removal}.note`}
          act={() => remove(address).then(() => navigate(isOwn ? "/clubs" : `/club/${club.id}?tab=members`, "replace"))}
        />
      )}
    </section>
  );
}

function WithClub({ page, changes, onChange }: Omit<Props, "club"> & { changes: number }) {
  const club = useFetch(route("clubs/{id}", { id: page.club }), changes).answer;
  if (!club) return null;
  const props = { page, club, onChange };
  const isOwn = page.id === club.you;
  return (
    <main class="sheet people club">
      <Header
        title={page.name}
        note={`${club.name} · ${describeMember(page, !isOwn)}`}
        back={`/club/${club.id}?tab=members`}
      />
      <div class="columns">
        <div class="column">
          <Errors {...props} />
          <Ratings {...props} />
          {page.homework.length > 0 && (
            <section class="box">
              <h2>{t("club.tab.homework")}</h2>
              <ul class="rows">
                {page.homework.map((given) => (
                  <Row
                    key={given.id}
                    name={given.title}
                    note={describeHeading(given)}
                    to={`/${isOwn ? "homework" : "report"}/${given.id}`}
                  >
                    <b>{describeProgress(given, given)}</b>
                  </Row>
                ))}
              </ul>
            </section>
          )}
        </div>
        <div class="column">
          {page.games.length > 0 && (
            <section class="box">
              <h2>{t("club.kind.games")}</h2>
              <GameRows games={page.games} name={page.name} own={isOwn} />
            </section>
          )}
          <Manage {...props} />
        </div>
      </div>
    </main>
  );
}

/** One member's games, ratings and recurring errors, which they and their coaches see alike. */
export function MemberScreen({ id }: { id: string }) {
  const [changes, changed] = useChanges();
  const { answer: page, errorMessage } = useFetch(route("members/{id}", { id }), changes);
  useTitle(page?.name ?? t("page.nav.clubs"));
  if (!page) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;
  return <WithClub page={page} changes={changes} onChange={changed} />;
}
