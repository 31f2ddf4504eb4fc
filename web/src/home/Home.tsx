import { CalendarDays, Check, GraduationCap, type IconNode, Play, School, Trophy, Users } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { everydayName } from "../app/names";
import { showError } from "../app/notices";
import { addressOf } from "../app/router";
import { settings } from "../app/settings";
import { messages, t } from "../app/texts";
import { useTitle } from "../app/title";
import { importCount } from "../files/importInput";
import { inbox } from "../friends/inbox";
import { nextLesson } from "../learn/progress";
import { startUsualGame } from "../play/newGame";
import { today } from "../puzzles/addresses";
import { ErrorScreen } from "../shell/ErrorScreen";
import { clubs } from "../shell/scripts";
import { KeepSafe } from "../site/KeepSafe";
import { assetUrl } from "../site/mode";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { AccountLink } from "./AccountLink";
import { GameGrid } from "./GameGrid";
import { canResume, OpenGames } from "./OpenGames";

const Brand = () => (
  <header>
    <p class="brand">
      <img src={assetUrl("icon.svg")} alt="" width="30" height="30" />
      Sower
    </p>
    <AccountLink />
  </header>
);

function Task({ to, icon, name, note }: { to: string; icon: IconNode; name: string; note: string }) {
  return (
    <Link to={to} class="card">
      <span class="emblem">
        <Icon shape={icon} />
      </span>
      <span>
        <b>{name}</b> <small>{note}</small>
      </span>
    </Link>
  );
}

function DailyPuzzle({ game }: { game: string }) {
  const solved = useFetch(route("practice", { rules: game, date: today() })).answer?.dailySolved;
  return (
    <Task
      to={addressOf("/puzzle", { rules: game, mode: "daily" })}
      icon={solved ? Check : CalendarDays}
      name={t("page.puzzles.daily")}
      note={solved ? t("page.puzzle.solved") : everydayName(game)}
    />
  );
}

function NextLesson({ game }: { game: string }) {
  const [lesson, setLesson] = useState<{ title: string; address: string }>();
  useEffect(() => {
    const outdated = new AbortController();
    nextLesson(game, outdated.signal).then(setLesson, () => {}); // the card then leads to all the courses
    return () => outdated.abort();
  }, [game, messages.value.language]);
  return (
    <Task
      to={lesson?.address ?? "/learn"}
      icon={GraduationCap}
      name={t(lesson ? "page.home.lesson" : "page.nav.learn")}
      note={lesson?.title ?? everydayName(game)}
    />
  );
}

function PlayPeople() {
  const onHost = catalogue.value.role === "visitor";
  return (
    <Link to={onHost ? "/lobby" : "/friend"} class="button is-plain">
      <Icon shape={Users} />
      {t(onHost ? "page.nav.lobby" : "page.nav.friend")}
    </Link>
  );
}

const Homework = () => {
  const HomeworkLeft = catalogue.value.account ? clubs.loaded?.HomeworkLeft : undefined;
  return HomeworkLeft ? <HomeworkLeft /> : null;
};

function Organising() {
  const { role, pupil } = catalogue.value;
  return (
    <div class="tiles tasks">
      <Task to="/events" icon={Trophy} name={t("page.nav.events")} note={t("page.nav.events.note")} />
      {role === "visitor" && (
        <Task
          to={pupil ? `/club/${pupil.club}` : "/clubs"}
          icon={School}
          name={t(pupil ? "page.nav.club" : "page.nav.clubs")}
          note={t("page.nav.clubs.note")}
        />
      )}
    </div>
  );
}

const Welcome = () => (
  <main class="sheet home welcome">
    <Brand />
    <Homework />
    <h1>{t("page.home.which")}</h1>
    <p class="lead">
      {t("page.home.family")} <Link to="/learn">{t("page.learnLink")}</Link>
    </p>
    <KeepSafe />
    <GameGrid />
    {catalogue.value.role === "visitor" && <PlayPeople />}
    <Organising />
  </main>
);

/** The first screen. It asks a newcomer which game they know, and shows anyone else what to go on with. */
export function Home() {
  const withPeople = inbox.value.games;
  // A game that has left the inbox is over.
  const version = `${importCount.value} ${withPeople.length}`;
  const { answer, errorMessage } = useFetch(route("games", { result: "open", limit: "100" }), version);
  const anyGame = useFetch(route("games", { limit: "1" }), importCount.value).answer;
  const listed = answer?.games.filter((game) => canResume(game) && !withPeople.some(({ id }) => id === game.id));
  const open = [...withPeople, ...(listed ?? [])];
  useTitle(t("page.nav.play"));
  if (!answer || !anyGame) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;
  if (anyGame.total === 0 && open.length === 0 && !settings.value.lastGame) return <Welcome />;

  const game = gameOf(settings.value.setup.rules);
  return (
    <main class="sheet home">
      <Brand />
      <h1 class="spoken">{t("page.nav.play")}</h1>
      <KeepSafe />
      <Homework />
      {open.length > 0 && <OpenGames games={open} />}
      <div class="offers">
        <Button
          look="primary"
          icon={Play}
          label={t("page.start", { game: everydayName(game) })}
          onClick={() => startUsualGame().catch(showError)}
        />
        <PlayPeople />
      </div>
      <div class="tiles tasks">
        <DailyPuzzle game={open[0]?.game ?? game} />
        <NextLesson game={open[0]?.game ?? game} />
      </div>
      <Organising />
      <h2>{t("page.home.games")}</h2>
      <GameGrid />
    </main>
  );
}
