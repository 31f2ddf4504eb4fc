import { Download, Plus } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { getFile, patch, post, remove } from "../api/client";
import { route } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { showError } from "../app/notices";
import { addressOf, navigate, path, query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { EventCards, NewEventDialog } from "../events/EventsScreen";
import { Header } from "../events/Header";
import { download } from "../files/download";
import { inbox } from "../friends/inbox";
import { ShareableLink } from "../friends/ShareableLink";
import { OpenGames } from "../home/OpenGames";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Button, Link } from "../ui/Button";
import { Confirmed } from "../ui/Confirmed";
import { TextField } from "../ui/fields";
import { Row } from "../ui/Row";
import { useAttempt } from "../ui/useAttempt";
import { useChanges, useFetch } from "../ui/useFetch";
import { CardsSheet, freshCards } from "./Cards";
import { HomeworkDialog } from "./HomeworkDialog";
import { OwnHomework } from "./HomeworkList";
import { Members } from "./Members";
import { type Club, describeHeading } from "./names";

export interface ClubProps {
  club: Club;
  onChange(): void;
}

function Homework({ club }: ClubProps) {
  const [setting, setSetting] = useState(query().has("set"));
  const [page, setPage] = useState(1);
  const { answer } = useFetch(route("clubs/{id}/homework", { id: club.id, page: String(page) }));
  return (
    <>
      <Button look="primary" icon={Plus} label={t("club.homework.new")} onClick={() => setSetting(true)} />
      <section class="box">
        {answer?.homework.length === 0 && <p>{t("club.homework.none")}</p>}
        <ul class="rows">
          {answer?.homework.map((set) => (
            <Row key={set.id} name={set.title} note={describeHeading(set)} to={`/report/${set.id}`}>
              <b>{t("club.finishedBy", { done: set.finished, total: set.given })}</b>
            </Row>
          ))}
        </ul>
        {answer?.more && <Button label={t("club.homework.older")} onClick={() => setPage(page + 1)} />}
        {page > 1 && <Button label={t("club.homework.newer")} onClick={() => setPage(page - 1)} />}
      </section>
      {setting && <HomeworkDialog club={club} onClose={() => setSetting(false)} />}
    </>
  );
}

function Events({ club }: ClubProps) {
  const [creating, setCreating] = useState(false);
  const events = useFetch("events").answer?.events.filter((event) => event.club === club.id && !event.deleted);
  // As a spreadsheet would save them, so that no name can be taken for two columns.
  const names = club.members
    .filter(({ role }) => role !== "coach")
    .map(({ name }) => `"${name.replaceAll('"', '""')}"`);
  const members = club.members.some(({ name }) => /[",;]/.test(name))
    ? [t("event.column.name"), ...names]
    : names.map((name) => name.slice(1, -1));
  return (
    <>
      {club.role === "coach" && (
        <Button look="primary" icon={Plus} label={t("event.new")} onClick={() => setCreating(true)} />
      )}
      {events?.length === 0 && <p class="lead">{t("club.events.none")}</p>}
      <EventCards events={events ?? []} />
      {creating && <NewEventDialog club={club.id} members={members.join("\n")} onClose={() => setCreating(false)} />}
    </>
  );
}

function Settings({ club, onChange }: ClubProps) {
  const [name, setName] = useState(club.name);
  const address = route("clubs/{id}", { id: club.id });
  const rename = () => patch(address, { name }).then(onChange, showError);
  const saveRecord = async () =>
    download(`${club.name}.csv`, await getFile(route("clubs/{id}/record", { id: club.id })));
  return (
    <div class="columns">
      <section class="box">
        <h2>{t("club.invite")}</h2>
        <p>{t("club.invite.note")}</p>
        <ShareableLink label={t("host.friend.link")} link={club.invitation} />
        <Confirmed
          label="club.invite.new"
          note="club.invite.new.note"
          act={() => patch(address, { newInvitation: true }).then(onChange)}
        />
      </section>
      <section class="box">
        <div class="inline-form">
          <TextField label={t("event.name")} maxLength={100} value={name} onChange={setName} onEnter={rename} />
          <Button label={t("event.save")} disabled={name === club.name} onClick={rename} />
        </div>
        <Button icon={Download} label={t("club.record")} onClick={() => saveRecord().catch(showError)} />
        <Confirmed
          label="club.delete"
          note="club.delete.note"
          act={() => remove(address).then(() => navigate("/clubs", "replace"))}
        />
      </section>
    </div>
  );
}

function Join({ id, invitation }: { id: string; invitation: string }) {
  const [errorMessage, attempt] = useAttempt();
  const [name, setName] = useState("");
  const preview = async () =>
    setName((await post(route("clubs/{id}/join", { id }), { invitation, preview: true })).name);
  useEffect(() => void attempt(preview)(), [id, invitation]);
  const join = attempt(async () => {
    await post(route("clubs/{id}/join", { id }), { invitation });
    navigate(`/club/${id}`, "replace");
  });
  return (
    <main class="sheet dead-end">
      <h1 dir="auto">{name || t("club.join")}</h1>
      <p>{t("club.join.note")}</p>
      {errorMessage}
      {name && <Button look="primary" label={t("club.join")} onClick={join} />}
    </main>
  );
}

const coachTabs = { homework: Homework, members: Members, events: Events, more: Settings };
const memberTabs = {
  homework: ({ club }: ClubProps) => <OwnHomework club={club.id} />,
  members: Members,
  events: Events,
};

export function ClubScreen({ id }: { id: string }) {
  const [changes, changed] = useChanges();
  const { answer: club, errorMessage } = useFetch(route("clubs/{id}", { id }), changes);
  const invitation = query().get("invitation");
  useTitle(club?.name ?? t("page.nav.clubs"));
  if (!club)
    return !errorMessage ? null : invitation ? (
      <Join id={id} invitation={invitation} />
    ) : (
      <ErrorScreen message={errorMessage} />
    );
  const cards = freshCards.value[id]?.filter(({ member }) => club.members.some((kept) => kept.id === member)) ?? [];
  if (cards.length > 0 && query().has("cards")) return <CardsSheet club={club} cards={cards} />;

  const tabs = Object.entries(club.role === "coach" ? coachTabs : memberTabs);
  const named = query().get("tab") ?? (club.members.length > 1 && path.value !== "/lobby" ? "homework" : "members");
  const [tab, Content] = tabs.find(([name]) => name === named) ?? ["members", Members];
  const games = inbox.value.games.filter(({ waiting }) => !waiting);
  return (
    <main class="sheet people club">
      <Header title={club.name} note={t(`club.role.${club.role}`)} back={catalogue.value.pupil ? "/" : "/clubs"} />
      {cards.length > 0 && (
        <Link to={`/club/${id}?cards=new`} class="button is-plain">
          {t("club.cards.waiting")}
        </Link>
      )}
      <nav class="tabs" aria-label={club.name}>
        {tabs.map(([name]) => (
          <Link key={name} to={addressOf(`/club/${id}`, { tab: name })} current={name === tab}>
            {t(`club.tab.${name as keyof typeof coachTabs}`)}
          </Link>
        ))}
      </nav>
      {tab === "members" && games.length > 0 && <OpenGames games={games} />}
      <Content club={club} onChange={changed} />
    </main>
  );
}
