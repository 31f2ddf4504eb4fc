import { ArrowUp } from "lucide";
import { useState } from "preact/hooks";
import { gameOf } from "../api/notation";
import type { Schemas } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { localTime } from "../app/format";
import { everydayName } from "../app/names";
import { type Key, t } from "../app/texts";
import { ClockFields, numberIn } from "../friends/ClockFields";
import { Button } from "../ui/Button";
import { SegmentedControl, Select, Switch, TextField } from "../ui/fields";
import type { Setup } from "./names";

type TieBreak = Schemas["pairing.TieBreak"];
type Online = NonNullable<Setup["online"]>;

const tieBreaks: TieBreak[] = ["buchholzCut1", "buchholz", "sonnebornBerger", "directEncounter", "wins"];

/** Tie-breaks that are left out are the usual ones of the system. */
export type Choices = Omit<Setup, "tieBreaks" | "first"> & Partial<Pick<Setup, "tieBreaks" | "first">>;

const usualOnline: Online = {
  clock: { seconds: 600, increment: 5 },
  rated: false,
  open: true,
  wait: 5,
  start: 0,
  break: 0,
};

const usualGames = (rules: string) => (gameOf(rules) === "mangala" ? 5 : 1);

export const newChoices = (rules: string, date: string, inClub: boolean): Choices => ({
  ...{ name: "", place: "", arbiter: "", date, rules, system: "swiss" },
  ...{ rounds: 5, cycles: 1, games: usualGames(rules), teamSize: 4, private: inClub },
});

export const GameChoice = ({ value, onChange }: { value: string; onChange(rules: string): void }) => (
  <Select
    label={t("host.game")}
    value={value}
    values={[...new Set([...catalogue.value.games.map(({ name }) => name), value])]}
    nameOf={(rules) => (rules === gameOf(rules) ? everydayName(rules) : rules)}
    onChange={onChange}
  />
);

/** Keeps the text as it is typed. An empty one is sent as -1, like any that is no number. */
export function NumberField(props: { label: Key; value: number; scale?: number; onChange(value: number): void }) {
  const { label, value, scale = 1, onChange } = props;
  const [text, setText] = useState(String(value / scale));
  const parse = (typed: string) => (typed.trim() ? numberIn(typed, scale) : -1);
  const type = (typed: string) => {
    setText(typed);
    onChange(parse(typed));
  };
  return (
    <TextField numeric label={t(label)} value={parse(text) === value ? text : String(value / scale)} onChange={type} />
  );
}

function TieBreakOrder({ order, onChange }: { order: TieBreak[]; onChange(order: TieBreak[]): void }) {
  const without = (tieBreak: TieBreak) => order.filter((other) => other !== tieBreak);
  return (
    <fieldset class="field">
      <legend>{t("event.tieBreaks")}</legend>
      <ol class="rows tie-breaks">
        {[...new Set([...order, ...tieBreaks])].map((tieBreak, place) => {
          const [name, used] = [t(`event.column.${tieBreak}`), order.includes(tieBreak)];
          return (
            <li key={tieBreak}>
              <Button
                look="icon"
                repeats
                icon={ArrowUp}
                label={t("event.tieBreaks.up", { name })}
                disabled={!used || place === 0}
                onClick={() => onChange(without(tieBreak).toSpliced(place - 1, 0, tieBreak))}
              />
              <Switch
                label={name}
                on={used}
                onChange={() => onChange(used ? without(tieBreak) : [...order, tieBreak])}
              />
            </li>
          );
        })}
      </ol>
    </fieldset>
  );
}

function OnlineFields({ online, onChange }: { online: Online; onChange(online: Online): void }) {
  const set = (fields: Partial<Online>) => onChange({ ...online, ...fields });
  return (
    <>
      <ClockFields initial={online.clock} onChange={(clock) => clock && set({ clock })} />
      <Switch
        label={t("event.open")}
        note={t("event.open.note")}
        on={online.open}
        onChange={() => set({ open: !online.open })}
      />
      <Switch label={t("host.rated")} on={online.rated} onChange={() => set({ rated: !online.rated })} />
      <NumberField label="event.wait" value={online.wait} onChange={(wait) => set({ wait })} />
      <TextField
        type="datetime-local"
        label={t("event.start.time")}
        value={online.start ? localTime(online.start) : ""}
        onChange={(time) => set({ start: new Date(time).getTime() || 0 })}
      />
      <NumberField
        label="event.break"
        value={online.break}
        scale={60}
        onChange={(seconds) => set({ break: seconds })}
      />
    </>
  );
}

/** Once the event has begun, what its pairings rest on is no longer offered. */
export function SetupFields({
  value,
  begun,
  hasGames,
  onChange,
}: {
  value: Choices;
  begun?: boolean;
  /** A single game has been entered, or a round started online. */
  hasGames?: boolean;
  onChange(value: Choices): void;
}) {
  const set = (fields: Partial<Choices>) => onChange({ ...value, ...fields });
  const text = (field: "name" | "place" | "arbiter") => (
    <TextField
      label={t(`event.${field}`)}
      maxLength={100}
      value={value[field]}
      onChange={(typed) => set({ [field]: typed })}
    />
  );
  const { role, pupil } = catalogue.value;
  const isSwiss = value.system === "swiss";
  return (
    <>
      {text("name")}
      <GameChoice
        value={value.rules}
        onChange={(rules) => set(begun ? { rules } : { rules, games: usualGames(rules) })}
      />
      {!begun && (
        <SegmentedControl
          label={t("event.system")}
          value={value.system}
          values={["swiss", "round-robin"]}
          nameOf={(system) => t(`event.system.${system}`)}
          onChange={(system) => set({ system, tieBreaks: undefined })}
        />
      )}
      <div class="side-by-side">
        {isSwiss ? (
          <NumberField key="rounds" label="event.rounds" value={value.rounds} onChange={(rounds) => set({ rounds })} />
        ) : (
          <NumberField key="cycles" label="event.cycles" value={value.cycles} onChange={(cycles) => set({ cycles })} />
        )}
        {!hasGames && <NumberField label="event.games" value={value.games} onChange={(games) => set({ games })} />}
      </div>
      {role === "visitor" && !pupil && !begun && (
        <Switch
          label={t("event.playOnline")}
          note={t("event.playOnline.note")}
          on={Boolean(value.online)}
          onChange={() => set({ online: value.online ? undefined : usualOnline })}
        />
      )}
      {value.online && <OnlineFields online={value.online} onChange={(online) => set({ online })} />}
      <details>
        <summary>{t("event.moreChoices")}</summary>
        {text("place")}
        {text("arbiter")}
        <TextField type="date" label={t("event.date")} value={value.date} onChange={(date) => set({ date })} />
        <TextField label={t("event.rules")} value={value.rules} onChange={(rules) => set({ rules })} />
        <NumberField label="event.teamSize" value={value.teamSize} onChange={(teamSize) => set({ teamSize })} />
        {value.tieBreaks ? (
          <TieBreakOrder order={value.tieBreaks} onChange={(order) => set({ tieBreaks: order })} />
        ) : (
          <p class="lead">{t("event.tieBreaks.later")}</p>
        )}
        {role === "visitor" && (
          <Switch
            label={t("event.public")}
            note={t("event.public.note")}
            on={!value.private}
            onChange={() => set({ private: !value.private })}
          />
        )}
      </details>
    </>
  );
}
