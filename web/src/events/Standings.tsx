import type { ComponentChildren } from "preact";
import type { Schemas } from "../api/routes";
import { addressOf, navigate, query } from "../app/router";
import { t } from "../app/texts";
import { Link } from "../ui/Button";
import { Select } from "../ui/fields";
import { byeMark, categoryName, formatPoints, marksOf, type Shown } from "./names";
import type { EventProps } from "./useEvent";

type Place = Schemas["events.Place"];

/** A table that may be wider than a phone, and so must be within the keyboard's reach. */
export const Scrolling = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
  <section class="scrolling" tabIndex={0} aria-label={label}>
    <table class="chart">{children}</table>
  </section>
);

/** Each player's cell in each round: the opponent's place, the side and the result. */
function crossCells(event: Shown) {
  const places = new Map(event.standings.map(({ player }, index) => [player, index + 1]));
  return event.rounds.map(({ boards, byes }) => {
    const cells = new Map(
      byes.map(({ player, outcome }) => [player, outcome === "absent" ? "–" : `${t("event.bye")} ${byeMark(outcome)}`]),
    );
    for (const { south, north, result } of boards) {
      cells.set(south, `${places.get(north)} ${t("event.initial.south")} ${marksOf(result)[0]}`);
      cells.set(north, `${places.get(south)} ${t("event.initial.north")} ${marksOf(result)[1]}`);
    }
    return cells;
  });
}

/** The standings of some places, or of all. With `cross` it has each round's results, and numbers its rows for them. */
export function StandingsTable(props: { event: Shown; places?: Place[]; cross?: boolean; label?: string }) {
  const { event, places = event.standings, cross, label } = props;
  const rows = new Map(event.standings.map((row) => [row.player, row]));
  const cells = cross ? crossCells(event) : [];
  const { tieBreaks, games } = event.setup;
  return (
    <Scrolling label={label ?? t(cross ? "event.crosstable" : "event.tab.standings")}>
      <thead>
        <tr>
          <th>{cross ? "#" : t("event.short.rank")}</th>
          <th class="name-cell">{t("event.column.name")}</th>
          {cells.map((_, round) => (
            <th key={round}>{round + 1}</th>
          ))}
          <th>{t("event.short.points")}</th>
          {tieBreaks.map((tieBreak) => (
            <th key={tieBreak} title={t(`event.column.${tieBreak}`)}>
              {t(`event.short.${tieBreak}`)}
            </th>
          ))}
          {games > 1 && <th>{t("event.short.gamePoints")}</th>}
        </tr>
      </thead>
      <tbody>
        {places.map(({ player, rank }, index) => {
          const [row, { name, club }] = [rows.get(player), event.player(player)];
          return (
            <tr key={player} data-own={player === event.you}>
              <td>{cross ? index + 1 : rank}</td>
              <td class="name-cell">
                <bdi>{name}</bdi> {club && <small dir="auto">{club}</small>}
              </td>
              {cells.map((round, number) => (
                <td key={number}>{round.get(player)}</td>
              ))}
              <td>
                <b>{formatPoints(row?.points ?? 0)}</b>
              </td>
              {tieBreaks.map((tieBreak) => (
                <td key={tieBreak}>
                  {tieBreak === "directEncounter" ? row?.[tieBreak] || "" : formatPoints(row?.[tieBreak] ?? 0)}
                </td>
              ))}
              {games > 1 && <td>{formatPoints(row?.gamePoints ?? 0)}</td>}
            </tr>
          );
        })}
      </tbody>
    </Scrolling>
  );
}

export const TeamsTable = ({ event }: { event: Shown }) => (
  <Scrolling label={t("event.teams")}>
    <thead>
      <tr>
        <th>{t("event.short.rank")}</th>
        <th class="name-cell">{t("event.column.club")}</th>
        <th>{t("event.short.points")}</th>
        <th>{t("event.column.rankSum")}</th>
      </tr>
    </thead>
    <tbody>
      {event.teams.map(({ rank, name, points, rankSum, players }) => (
        <tr key={name}>
          <td>{rank}</td>
          <td class="name-cell">
            <bdi>{name}</bdi> <small dir="auto">{players.map((id) => event.player(id).name).join(" · ")}</small>
          </td>
          <td>
            <b>{formatPoints(points)}</b>
          </td>
          <td>{rankSum}</td>
        </tr>
      ))}
    </tbody>
  </Scrolling>
);

/** What the short headings stand for. */
export function Legend({ event, cross }: { event: Shown; cross?: boolean }) {
  const columns = [...event.setup.tieBreaks, ...(event.setup.games > 1 ? (["gamePoints"] as const) : [])];
  return (
    <small>
      {columns.map((column) => `${t(`event.short.${column}`)}: ${t(`event.column.${column}`)}. `)}
      {cross && t("event.crosstable.note")}
    </small>
  );
}

export function standingsTitle({ finished, paired, rounds }: Shown) {
  if (finished || paired === 0) return t(finished ? "event.final" : "event.tab.standings");
  return t(rounds.at(-1)?.finished ? "event.standings.after" : "event.standings.during", { round: paired });
}

export function Standings({ event }: EventProps) {
  const names = new Map([
    ["", t("event.overall")],
    ["cross", t("event.crosstable")],
    ...(event.teams.length > 0 ? [["teams", t("event.teams")] as const] : []),
    ...event.categories.map((category) => [`${category.group}.${category.sex}`, categoryName(category)] as const),
  ]);
  const table = names.has(query().get("table") ?? "") ? (query().get("table") ?? "") : "";
  const category = event.categories.find(({ group, sex }) => `${group}.${sex}` === table);
  const cross = table === "cross";
  return (
    <section class="box">
      <h2>{standingsTitle(event)}</h2>
      <Select
        label={t("event.table")}
        value={table}
        values={[...names.keys()]}
        nameOf={(key) => names.get(key) ?? ""}
        onChange={(key) => navigate(addressOf(`/event/${event.id}`, { tab: "standings", table: key }), "replace")}
      />
      {table === "teams" ? (
        <>
          <TeamsTable event={event} />
          <small>{t("event.teams.note", { size: event.setup.teamSize })}</small>
        </>
      ) : (
        <>
          <StandingsTable event={event} places={category?.places} cross={cross} />
          <Legend event={event} cross={cross} />
        </>
      )}
      <Link to={addressOf(`/event/${event.id}`, { print: cross ? "crosstable" : "standings" })} class="button is-plain">
        {t(cross ? "event.print.crosstable" : "event.print.standings")}
      </Link>
    </section>
  );
}
