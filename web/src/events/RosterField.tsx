import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import type { Schemas } from "../api/routes";
import { messageOfError } from "../app/notices";
import { plural, t } from "../app/texts";
import { Row } from "../ui/Row";
import { describeEntrant } from "./names";
import { useTextFile } from "./TextFile";

export type Roster = Schemas["events.Roster"];

const previewed = 3;
const typingPause = 300;

interface Props {
  label: string;
  note: string;
  value: string;
  onChange(list: string): void;
  onRead?(roster: Roster | undefined): void;
}

/** A list of people to type, paste or open, with how Sower reads it. */
export function RosterField({ label, note, value, onChange, onRead }: Props) {
  const [read, setRead] = useState<{ roster?: Roster; errorMessage?: string }>({});
  const { chooser, onDrop } = useTextFile(t("event.list.open"), onChange);
  useEffect(() => {
    const outdated = new AbortController();
    const show = (result: typeof read) => {
      if (outdated.signal.aborted) return;
      setRead(result);
      onRead?.(result.roster);
    };
    const check = () =>
      post("roster", { players: value }, outdated.signal).then(
        (roster) => show({ roster }),
        (error) => outdated.signal.aborted || show({ errorMessage: messageOfError(error) }),
      );
    const timer = setTimeout(() => (value.trim() ? check() : show({})), typingPause);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [value]);
  const players = read.roster?.players ?? [];
  return (
    <div class="roster">
      <label class="field">
        <span>{label}</span>
        <textarea
          rows={5}
          wrap="off"
          spellcheck={false}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
          onDrop={onDrop}
        />
      </label>
      <small>{note}</small>
      {chooser}
      <div role="status">
        {read.errorMessage && <p class="fault">{read.errorMessage}</p>}
        {players.length > 0 && <b>{plural("event.entered", players.length)}</b>}
      </div>
      <ul class="rows">
        {players.slice(0, previewed).map((player, index) => (
          <Row key={index} name={player.name} note={describeEntrant(player)} />
        ))}
      </ul>
    </div>
  );
}
