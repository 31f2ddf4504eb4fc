import { Pencil, UserPlus } from "lucide";
import { useState } from "preact/hooks";
import { t } from "../app/texts";
import { numberIn } from "../friends/ClockFields";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { SegmentedControl, Select, TextField } from "../ui/fields";
import { Row } from "../ui/Row";
import { useAttempt } from "../ui/useAttempt";
import { byeName, describeEntrant, type Entrant, type Outcome, type Player, type Shown, type Step } from "./names";
import { JoinOwn } from "./Online";
import { RosterField } from "./RosterField";
import { NextRound } from "./Rounds";
import type { EventProps } from "./useEvent";

function useEntrant(initial: Entrant) {
  const { name, club, group, sex } = initial;
  const [typed, setTyped] = useState({ name, club, group, sex, rating: initial.rating ? String(initial.rating) : "" });
  const text = (field: "name" | "rating" | "club" | "group") => (
    <TextField
      label={t(`event.column.${field}`)}
      numeric={field === "rating"}
      value={typed[field]}
      onChange={(value) => setTyped({ ...typed, [field]: value })}
    />
  );
  const fields = (
    <>
      {text("name")}
      <div class="side-by-side">
        {text("rating")}
        {text("group")}
      </div>
      {text("club")}
      <SegmentedControl
        label={t("event.column.sex")}
        value={typed.sex}
        values={["", "f", "m"]}
        nameOf={(value) => (value ? t(`event.sex.${value}`) : "—")}
        onChange={(value) => setTyped({ ...typed, sex: value })}
      />
    </>
  );
  return [{ ...typed, rating: numberIn(typed.rating) }, fields] as const;
}

function AddDialog({ event, take, onClose }: EventProps & { onClose(): void }) {
  const [how, setHow] = useState<"single" | "list">(event.players.length > 0 ? "single" : "list");
  const [players, setPlayers] = useState("");
  const [entrant, fields] = useEntrant({ name: "", rating: 0, club: "", group: "", sex: "" });
  const add = () => take(how === "single" ? { kind: "add", entrant } : { kind: "add", players });
  return (
    <FormDialog title={t("event.add")} label={t("event.add.go")} submit={add} onClose={onClose}>
      <SegmentedControl<"single" | "list">
        label={t("event.players")}
        value={how}
        values={["single", "list"]}
        nameOf={(name) => t(`event.add.${name}`)}
        onChange={setHow}
      />
      {how === "single" ? (
        fields
      ) : (
        <RosterField
          label={t("event.add.list")}
          note={t(event.setup.online ? "event.list.note.online" : "event.list.note")}
          value={players}
          onChange={setPlayers}
        />
      )}
      {event.paired > 0 && <p class="lead">{t("event.add.late")}</p>}
    </FormDialog>
  );
}

function PlayerDialog({ event, take, player, onClose }: EventProps & { player: Player; onClose(): void }) {
  const [entrant, fields] = useEntrant(player);
  const [errorMessage, attempt] = useAttempt();
  const [round, setRound] = useState(event.paired + 1);
  const act = (step: Step) => attempt(() => take({ ...step, player: player.id }).then(onClose));
  const isChanged = Object.entries(entrant).some(([field, value]) => player[field as keyof Entrant] !== value);
  const save = async () => isChanged && take({ kind: "edit", player: player.id, entrant });
  const later = Array.from({ length: event.planned - event.paired }, (_, index) => String(event.paired + index + 1));
  const hasPlayed = event.rounds.some(({ boards }) =>
    boards.some(({ south, north }) => [south, north].includes(player.id)),
  );
  const askBye = (bye: Outcome | "") => attempt(() => take({ kind: "bye", player: player.id, round, bye }))();
  return (
    <FormDialog title={player.name} label={t("event.save")} submit={save} onClose={onClose}>
      <div class="offers">
        <Button
          label={t(player.withdrawn ? "event.reenter" : "event.withdraw")}
          onClick={act({ kind: player.withdrawn ? "reenter" : "withdraw" })}
        />
        {!hasPlayed && <Button label={t("host.remove")} onClick={act({ kind: "remove" })} />}
      </div>
      {later.length > 0 && !player.withdrawn && (
        <div class="side-by-side">
          <Select
            label={t("event.column.round")}
            value={String(round)}
            values={later}
            nameOf={String}
            onChange={(number) => setRound(Number(number))}
          />
          <Select
            label={t("event.bye")}
            value={player.byes.find((bye) => bye.round === round)?.outcome ?? ""}
            values={["", "absent", "half-bye", "full-bye"].slice(0, event.setup.system === "swiss" ? 4 : 2)}
            nameOf={(outcome) => (outcome ? byeName(outcome) : t("event.bye.none"))}
            onChange={(outcome) => askBye(outcome as Outcome)}
          />
        </div>
      )}
      {errorMessage}
      {fields}
    </FormDialog>
  );
}

const describePlayer = (event: Shown, player: Player) =>
  [
    describeEntrant(player),
    player.withdrawn && t("event.withdrawn"),
    event.setup.online && !player.joined && t("event.notJoined"),
    ...player.byes.map(({ round, outcome }) => `${t("event.round", { round })}: ${byeName(outcome)}`),
  ]
    .filter(Boolean)
    .join(" · ");

export function Players(props: EventProps) {
  const { event } = props;
  const [dialog, setDialog] = useState<"add" | number>();
  const close = () => setDialog(undefined);
  const chosen = event.players.find(({ id }) => id === dialog);
  return (
    <>
      {event.paired === 0 && <NextRound {...props} />}
      {event.arbiter && <Button icon={UserPlus} label={t("event.add")} onClick={() => setDialog("add")} />}
      <section class="box">
        {event.players.length === 0 && <p>{t("event.players.none")}</p>}
        <ol class="rows">
          {event.players.map((player) => (
            <Row key={player.id} name={`${player.number}. ${player.name}`} note={describePlayer(event, player)}>
              {event.arbiter && (
                <Button
                  look="icon"
                  icon={Pencil}
                  label={t("event.change", { name: player.name })}
                  onClick={() => setDialog(player.id)}
                />
              )}
            </Row>
          ))}
        </ol>
      </section>
      <JoinOwn {...props} />
      {dialog === "add" && <AddDialog {...props} onClose={close} />}
      {chosen && <PlayerDialog {...props} player={chosen} onClose={close} />}
    </>
  );
}
