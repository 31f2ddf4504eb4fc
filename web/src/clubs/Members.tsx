import { Swords, UserPlus } from "lucide";
import { useMemo, useState } from "preact/hooks";
import { post, randomKey } from "../api/client";
import { gameOf } from "../api/notation";
import { route } from "../api/routes";
import type { Control } from "../api/types";
import { done } from "../app/notices";
import { navigate } from "../app/router";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import { RosterField } from "../events/RosterField";
import { GameChoice } from "../events/SetupFields";
import { ClockFields } from "../friends/ClockFields";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { Select, Switch } from "../ui/fields";
import { Row } from "../ui/Row";
import { showCards } from "./Cards";
import type { ClubProps } from "./ClubScreen";
import type { Club, Member } from "./names";

export const MemberChoice = (props: {
  label: string;
  members: Member[];
  value: string;
  onChange(id: string): void;
}) => (
  <Select
    label={props.label}
    value={props.value}
    values={props.members.map(({ id }) => id)}
    nameOf={(chosen) => props.members.find(({ id }) => id === chosen)?.name ?? ""}
    onChange={props.onChange}
  />
);

function PupilsDialog({ club, onClose }: { club: Club; onClose(): void }) {
  const [pupils, setPupils] = useState("");
  const key = useMemo(randomKey, []);
  const add = async () =>
    showCards(club.id, (await post(route("clubs/{id}/pupils", { id: club.id }), { pupils, key })).cards);
  return (
    <FormDialog title={t("club.pupils.add")} label={t("club.pupils.make")} submit={add} onClose={onClose}>
      <RosterField label={t("club.pupils")} note={t("club.pupils.note")} value={pupils} onChange={setPupils} />
    </FormDialog>
  );
}

/** A coach seats any two. Anyone else plays the one whom they have chosen. */
function SeatDialog({ club, other, onClose }: { club: Club; other: string; onClose(): void }) {
  const isCoach = club.role === "coach";
  const [seats, setSeats] = useState(() => {
    const rest = club.members.find(({ id, role }) => id !== other && role !== "coach")?.id ?? club.you;
    return isCoach ? { south: other, north: rest } : { south: club.you, north: other };
  });
  const [rules, setRules] = useState(gameOf(settings.peek().setup.rules));
  const [clock, setClock] = useState<Control>();
  const [rated, setRated] = useState(isCoach);
  const key = useMemo(randomKey, []);
  const seat = async () => {
    const game = await post(route("clubs/{id}/games", { id: club.id }), { ...seats, rules, clock, rated, key });
    if (game.live?.you) navigate(`/game/${game.id}`);
    else done.value = { text: t("club.seated", { south: game.south.name, north: game.north.name }) };
  };
  const choice = (side: "south" | "north", across: "south" | "north") => (
    <MemberChoice
      label={t(`side.${side}`)}
      members={club.members}
      value={seats[side]}
      onChange={(id) =>
        setSeats({ ...seats, [side]: id, [across]: id === seats[across] ? seats[side] : seats[across] })
      }
    />
  );
  const title = isCoach
    ? t("club.seat")
    : t("club.play", { name: club.members.find(({ id }) => id === other)?.name ?? "" });
  return (
    <FormDialog title={title} label={t(isCoach ? "club.seat.go" : "host.lobby.play")} submit={seat} onClose={onClose}>
      {isCoach && choice("south", "north")}
      {isCoach && choice("north", "south")}
      <GameChoice value={rules} onChange={setRules} />
      <ClockFields onChange={setClock} />
      {isCoach && <Switch label={t("host.rated")} on={rated} onChange={() => setRated(!rated)} />}
    </FormDialog>
  );
}

export const describeMember = ({ role, outside, signedIn }: Member, forCoach: boolean) =>
  [
    t(`club.role.${role}`),
    forCoach && role === "pupil" && !signedIn && t("club.notSignedIn"),
    outside && t("club.outside"),
  ]
    .filter(Boolean)
    .join(" · ");

export function Members({ club }: ClubProps) {
  const [dialog, setDialog] = useState<"pupils" | Member>();
  const close = () => setDialog(undefined);
  const isCoach = club.role === "coach";
  return (
    <>
      {isCoach && (
        <Button look="primary" icon={UserPlus} label={t("club.pupils.add")} onClick={() => setDialog("pupils")} />
      )}
      <section class="box">
        <ul class="rows">
          {club.members.map((member) => (
            <Row
              key={member.id}
              name={member.name}
              note={describeMember(member, isCoach)}
              to={isCoach || member.id === club.you ? `/member/${member.id}` : undefined}
            >
              {member.id !== club.you && (
                <Button
                  look="icon"
                  icon={Swords}
                  label={t(isCoach ? "club.seat.named" : "club.play", { name: member.name })}
                  onClick={() => setDialog(member)}
                />
              )}
            </Row>
          ))}
        </ul>
      </section>
      {dialog === "pupils" && <PupilsDialog club={club} onClose={close} />}
      {typeof dialog === "object" && <SeatDialog club={club} other={dialog.id} onClose={close} />}
    </>
  );
}
