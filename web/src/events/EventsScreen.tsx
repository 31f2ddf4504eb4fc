import { ChevronRight, Plus } from "lucide";
import { useMemo, useState } from "preact/hooks";
import { post, randomKey, upload } from "../api/client";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import { formatDay } from "../app/format";
import { LocalRecords } from "../app/localRecords";
import { done } from "../app/notices";
import { navigate } from "../app/router";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import { useTitle } from "../app/title";
import { today } from "../puzzles/addresses";
import { KeepSafe } from "../site/KeepSafe";
import { Button, Link } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { describeEvent, roundsWarning, type Summary } from "./names";
import { type Roster, RosterField } from "./RosterField";
import { type Choices, newChoices, SetupFields } from "./SetupFields";
import { useTextFile } from "./TextFile";

/** What has been typed for a new event, so that a slip of the thumb or a reload does not lose a list of players. */
const drafts = new LocalRecords<{ setup: Choices; players: string }>("sower.event-draft.1");

/** A club's event begins with its members as the list. */
export function NewEventDialog({
  club = "",
  members = "",
  onClose,
}: {
  club?: string;
  members?: string;
  onClose(): void;
}) {
  const draftKey = drafts.keyOf(club);
  const [draft, setDraft] = useState(
    () =>
      drafts.get(draftKey) ?? {
        setup: newChoices(gameOf(settings.peek().setup.rules), today(), Boolean(club)),
        players: members,
      },
  );
  const [roster, setRoster] = useState<Roster>();
  const key = useMemo(randomKey, []);
  const change = (fields: Partial<typeof draft>) => {
    setDraft({ ...draft, ...fields });
    drafts.put(draftKey, { ...draft, ...fields });
  };
  const create = async () => {
    const { id } = await post("events", { ...draft, club, key });
    drafts.put(draftKey);
    navigate(`/event/${id}`);
  };
  const warning = roster && roundsWarning(draft.setup, roster.players.length, roster.safeRounds);
  return (
    <FormDialog title={t("event.new")} label={t("event.create")} submit={create} onClose={onClose}>
      <SetupFields value={draft.setup} onChange={(setup) => change({ setup })} />
      <RosterField
        label={t("event.players")}
        note={t(draft.setup.online ? "event.list.note.online" : "event.list.note")}
        value={draft.players}
        onChange={(players) => change({ players })}
        onRead={setRoster}
      />
      {warning && <p class="warning">{warning}</p>}
    </FormDialog>
  );
}

export const EventCards = ({ events }: { events: Summary[] }) => (
  <div class="tiles">
    {events.map((event) => (
      <Link key={event.id} to={`/event/${event.id}`} class="card">
        <span>
          <b dir="auto">{event.setup.name}</b>{" "}
          <small>
            {[event.setup.date && formatDay(event.setup.date), describeEvent(event)].filter(Boolean).join(" · ")}
          </small>
        </span>
        <Icon shape={ChevronRight} />
      </Link>
    ))}
  </div>
);

async function importEvent(text: string, fileName: string) {
  const query = { name: fileName.replace(/\.\w+$/, "").slice(0, 100), rules: gameOf(settings.peek().setup.rules) };
  const { id, keptNewer } = await upload(
    route("event-import", query),
    new Blob([text]),
    () => {},
    new AbortController().signal,
  );
  navigate(`/event/${id}`);
  if (keptNewer) done.value = { text: t("event.import.older") };
}

export function EventsScreen() {
  useTitle(t("page.nav.events"));
  const { answer, errorMessage } = useFetch("events");
  const [creating, setCreating] = useState(false);
  const { chooser, onDrop } = useTextFile(t("event.import"), importEvent);
  const events = answer?.events ?? [];
  const deleted = events.filter((event) => event.deleted);
  return (
    <main class="sheet people narrow" onDrop={onDrop}>
      <h1>{t("page.nav.events")}</h1>
      <p class="lead">{t("event.lead")}</p>
      <KeepSafe />
      <Button look="primary" icon={Plus} label={t("event.new")} onClick={() => setCreating(true)} />
      {chooser}
      {errorMessage && <p role="alert">{errorMessage}</p>}
      {Boolean(answer?.damaged) && <p class="warning">{t("event.damaged", { number: answer?.damaged ?? 0 })}</p>}
      <EventCards events={events.filter((event) => !event.deleted)} />
      {deleted.length > 0 && (
        <details>
          <summary>{t("event.deleted.list")}</summary>
          <EventCards events={deleted} />
        </details>
      )}
      {creating && <NewEventDialog onClose={() => setCreating(false)} />}
    </main>
  );
}
