import { useMemo, useState } from "preact/hooks";
import { post, randomKey } from "../api/client";
import { gameOf } from "../api/notation";
import { route, type Schemas } from "../api/routes";
import { catalogue } from "../app/catalogue";
import { playerName } from "../app/names";
import { navigate } from "../app/router";
import { settings } from "../app/settings";
import { plural, t } from "../app/texts";
import { GameChoice, NumberField } from "../events/SetupFields";
import { setInAddress } from "../puzzles/addresses";
import { difficultyName, themeName } from "../puzzles/labels";
import { Link } from "../ui/Button";
import { FormDialog } from "../ui/FormDialog";
import { SegmentedControl, Select, Switch, TextField } from "../ui/fields";
import { useFetch } from "../ui/useFetch";
import { type Club, inDays } from "./names";

type Request = Schemas["clubs.HomeworkRequest"];
type FieldsProps = { request: Request; set(fields: Partial<Request>): void };

function PuzzleFields({ request, set }: FieldsProps) {
  const themes = useFetch(route("practice", { rules: request.rules })).answer?.themes.map(({ theme }) => theme) ?? [];
  const choice = (field: "theme" | "difficulty", values: string[], nameOf: (value: string) => string) => (
    <Select
      label={t(`club.${field}`)}
      value={request[field] ?? ""}
      values={["", ...values]}
      nameOf={(value) => (value ? nameOf(value) : t("club.any"))}
      onChange={(value) => set({ [field]: value || undefined })}
    />
  );
  return (
    <>
      {choice("theme", themes, themeName)}
      <div class="side-by-side">
        {choice("difficulty", ["easy", "medium", "hard", "expert"], difficultyName)}
        <NumberField label="club.count" value={request.count ?? 0} onChange={(count) => set({ count })} />
      </div>
      <Link to={`/pick?rules=${request.rules}`}>{t("club.pick")}</Link>
    </>
  );
}

function GameFields({ club, request, set }: FieldsProps & { club: Club }) {
  const { bots, levels } = catalogue.value;
  const members = new Map(club.members.map(({ id, name }) => [id, name]));
  return (
    <div class="side-by-side">
      <Select
        label={t("page.opponent")}
        value={request.member ?? request.level ?? ""}
        values={[...bots, ...levels, ...members.keys()]}
        nameOf={(opponent) => members.get(opponent) ?? playerName(opponent)}
        onChange={(opponent) =>
          set(members.has(opponent) ? { member: opponent } : { member: undefined, level: opponent })
        }
      />
      <NumberField label="club.count" value={request.count ?? 0} onChange={(count) => set({ count })} />
    </div>
  );
}

/** Sets homework. `given` fixes what it is, as for a pupil's mistakes. So does a set of puzzles in the address. */
export function HomeworkDialog({ club, given, onClose }: { club: Club; given?: Partial<Request>; onClose(): void }) {
  const { positions, rules, title } = useMemo(setInAddress, []);
  const [request, setRequest] = useState<Request>(() => ({
    ...{ kind: "puzzles", due: inDays(7), count: 6, difficulty: "easy", level: "bot2", key: randomKey() },
    ...(positions.length > 0 ? { positions, rules, title } : { rules: gameOf(settings.peek().setup.rules) }),
    ...given,
  }));
  const set = (fields: Partial<Request>) => setRequest({ ...request, ...fields });
  const lessons = useFetch("courses").answer?.lessons.filter(({ game }) => game === request.rules) ?? [];
  const lesson = (lessons.find(({ name }) => name === request.lesson) ?? lessons[0])?.name ?? "";
  const submit = async () => {
    const { id } = await post(route("clubs/{id}/homework", { id: club.id }), { ...request, lesson });
    navigate(`/report/${id}`);
  };
  const { kind, members } = request;
  const isFixed = Boolean(given) || positions.length > 0;
  return (
    <FormDialog title={t("club.homework.new")} label={t("club.homework.set")} submit={submit} onClose={onClose}>
      {positions.length > 0 && <b>{plural("puzzles.count", positions.length)}</b>}
      {!isFixed && (
        <>
          <SegmentedControl<Request["kind"]>
            label={t("club.kind")}
            value={kind}
            values={["puzzles", "lesson", "games"]}
            nameOf={(name) => t(`club.kind.${name}`)}
            onChange={(chosen) => set({ kind: chosen, count: chosen === "games" ? 2 : 6 })}
          />
          <GameChoice value={request.rules ?? ""} onChange={(chosen) => set({ rules: chosen, theme: undefined })} />
          {kind === "puzzles" && <PuzzleFields request={request} set={set} />}
          {kind === "games" && <GameFields club={club} request={request} set={set} />}
          {kind === "lesson" && (
            <Select
              label={t("club.kind.lesson")}
              value={lesson}
              values={lessons.map(({ name }) => name)}
              nameOf={(chosen) => lessons.find(({ name }) => name === chosen)?.title ?? ""}
              onChange={(chosen) => set({ lesson: chosen })}
            />
          )}
        </>
      )}
      <TextField
        label={t("club.homework.title")}
        maxLength={100}
        value={request.title ?? ""}
        onChange={(typed) => set({ title: typed })}
      />
      <TextField type="date" label={t("club.homework.due")} value={request.due} onChange={(due) => set({ due })} />
      {request.due && request.due < inDays(0) && <p class="warning">{t("club.due.past")}</p>}
      <Switch label={t("club.everyone")} on={!members} onChange={() => set({ members: members ? undefined : [] })} />
      {members &&
        club.members.map(({ id, name }) => (
          <Switch
            key={id}
            label={name}
            on={members.includes(id)}
            onChange={() =>
              set({ members: members.includes(id) ? members.filter((other) => other !== id) : [...members, id] })
            }
          />
        ))}
    </FormDialog>
  );
}
