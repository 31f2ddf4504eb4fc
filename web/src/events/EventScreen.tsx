import { Redo2, Undo2 } from "lucide";
import { useState } from "preact/hooks";
import { post, remove } from "../api/client";
import { route } from "../api/routes";
import { done, showError } from "../app/notices";
import { addressOf, navigate, navigationCount, query } from "../app/router";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Button, Link } from "../ui/Button";
import { ConfirmDialog, Confirmed } from "../ui/Confirmed";
import { Header } from "./Header";
import { More } from "./More";
import { describeEvent } from "./names";
import { OnlineStatus } from "./Online";
import { Players } from "./Players";
import { Printout } from "./Printout";
import { Projector } from "./Projector";
import { Rounds } from "./Rounds";
import { Standings } from "./Standings";
import { type EventProps, useEvent } from "./useEvent";
import { waitingResults } from "./waitingResults";

const tabs = { players: Players, rounds: Rounds, standings: Standings, more: More };
type Tab = keyof typeof tabs;

function UndoButtons({ event, change }: EventProps) {
  const [asking, setAsking] = useState(false);
  const act = async (action: "undo" | "redo") => {
    const step = event[action];
    if (!step) return;
    await change(() => post(route(`events/{id}/${action}`, { id: event.id }), { step: step.key }));
    done.value = { text: t(`event.${action}.done`, { step: step.text }) };
  };
  const stopsGames = event.undo?.kind === "start" || event.undo?.kind === "replay";
  const button = (action: "undo" | "redo") => (
    <Button
      look="icon"
      repeats
      icon={action === "undo" ? Undo2 : Redo2}
      label={[t(`page.${action}`), event[action]?.text].filter(Boolean).join(": ")}
      disabled={!event[action] || waitingResults.value.length > 0}
      onClick={() => (action === "undo" && stopsGames ? setAsking(true) : act(action).catch(showError))}
    />
  );
  return (
    <>
      {button("undo")}
      {button("redo")}
      {asking && (
        <ConfirmDialog
          label="page.undo"
          note={event.undo?.kind === "replay" ? "event.undo.replay" : "event.undo.start"}
          act={() => act("undo")}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function Deleted({ event, change }: EventProps) {
  const { id } = event;
  const restore = () => change(() => post(route("events/{id}/undo", { id }), { step: event.undo?.key ?? "" }));
  return (
    <section class="box">
      <p>{t("event.deleted")}</p>
      <Button look="primary" label={t("event.restore")} onClick={() => restore().catch(showError)} />
      <Confirmed
        label="event.purge"
        note="event.purge.note"
        act={() => remove(route("events/{id}", { id })).then(() => navigate("/events", "replace"))}
      />
    </section>
  );
}

function Desk(props: EventProps) {
  const { event } = props;
  const named = query().get("tab") ?? "";
  const [usual] = useState<Tab>(event.finished ? "standings" : event.paired ? "rounds" : "players");
  const tab = Object.hasOwn(tabs, named) ? (named as Tab) : usual;
  const Content = tabs[tab];
  return (
    <main class="sheet people event">
      <Header title={event.setup.name} note={describeEvent(event)} back="/events">
        {event.arbiter && !event.deleted && <UndoButtons {...props} />}
      </Header>
      {event.deleted ? (
        <Deleted {...props} />
      ) : (
        <>
          {event.setup.online && <OnlineStatus {...props} />}
          <nav class="tabs" aria-label={event.setup.name}>
            {(Object.keys(tabs) as Tab[]).map((name) => (
              <Link key={name} to={addressOf(`/event/${event.id}`, { tab: name })} current={name === tab}>
                {t(`event.tab.${name}`)}
              </Link>
            ))}
          </nav>
          <Content {...props} />
        </>
      )}
    </main>
  );
}

/** One event, for its arbiter, its players or anyone with its link. */
export function EventScreen({ id }: { id: string }) {
  void navigationCount.value; // the query says what to show
  const { props, errorMessage } = useEvent(id);
  useTitle(props?.event.setup.name ?? t("page.nav.events"));
  if (!props) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;
  if (query().has("print")) return <Printout event={props.event} />;
  return query().has("projector") ? <Projector {...props} /> : <Desk key={navigationCount.value} {...props} />;
}
