// An event's papers: the pairings, the score sheets, the crosstable and the standings.
import { Printer } from "lucide";
import { isFourRows } from "../app/catalogue";
import { formatDay } from "../app/format";
import { everydayName } from "../app/names";
import { query } from "../app/router";
import { t } from "../app/texts";
import { Button, Link } from "../ui/Button";
import { type Board, categoryName, describeBye, describeEntrant, describeResult, type Shown } from "./names";
import { Legend, Scrolling, StandingsTable, standingsTitle, TeamsTable } from "./Standings";

/** Some boards of a round, from a place in it. The byes follow the last. */
export function PairingsTable({
  event,
  round,
  from = 0,
  count = Infinity,
}: {
  event: Shown;
  round: number;
  from?: number;
  count?: number;
}) {
  const { boards = [], byes = [] } = event.rounds[round - 1] ?? {};
  const name = (id: number, isOpen = false) => (
    <td class="name-cell">
      <bdi>{event.player(id).name}</bdi>
      {isOpen && event.player(id).withdrawn && <small>{` (${t("event.withdrawn")})`}</small>}
    </td>
  );
  const rows = [
    ...boards.map((board, index) => (
      <tr key={board.south}>
        <td>{index + 1}</td>
        {name(board.south, !board.result)}
        <td class="score">{describeResult(board)}</td>
        {name(board.north, !board.result)}
      </tr>
    )),
    ...byes
      .filter(({ player }) => !event.player(player).withdrawn)
      .map((bye) => (
        <tr key={bye.player}>
          <td />
          {name(bye.player)}
          <td class="name-cell" colSpan={2}>
            {describeBye(bye)}
          </td>
        </tr>
      )),
  ];
  return (
    <Scrolling label={t("event.round", { round })}>
      <thead>
        <tr>
          <th>{t("event.column.board")}</th>
          <th class="name-cell">{t("side.south")}</th>
          <th class="score">{t("event.result")}</th>
          <th class="name-cell">{t("side.north")}</th>
        </tr>
      </thead>
      <tbody>{rows.slice(from, from + count)}</tbody>
    </Scrolling>
  );
}

/** Where each player sits, for a hall in which they must find their own name. */
function ByName({ event, round }: { event: Shown; round: number }) {
  const { boards = [], byes = [] } = event.rounds[round - 1] ?? {};
  const seats = [
    ...boards.flatMap((board, index) =>
      (["south", "north"] as const).map((side) => ({
        ...event.player(board[side]),
        seat: `${index + 1} ${t(`side.${side}`)}`,
      })),
    ),
    ...byes
      .map((bye) => ({ ...event.player(bye.player), seat: describeBye(bye) }))
      .filter(({ withdrawn }) => !withdrawn),
  ];
  return (
    <ul class="by-name">
      {seats
        .sort((a, b) => a.name.localeCompare(b.name))
        .map(({ id, name, seat }) => (
          <li key={id}>
            <bdi>{name}</bdi> <b>{seat}</b>
          </li>
        ))}
    </ul>
  );
}

const movesOnASheet = 60;

/** A board's slip: the seeds of each game, the result and the signatures, and if asked a grid for the moves. */
function ScoreSheet({
  event,
  round,
  board,
  number,
  withMoves,
}: {
  event: Shown;
  round: number;
  board: Board;
  number: number;
  withMoves: boolean;
}) {
  const { name, games, rules } = event.setup;
  const players = [event.player(board.south), event.player(board.north)];
  const row = (label: string) => (
    <tr key={label}>
      <th>{label}</th>
      <td />
      <td />
    </tr>
  );
  const opener = (game: number) => t("event.sheet.begins", { name: players[game % 2]?.name ?? "" });
  return (
    <li>
      <b dir="auto">{[name, t("event.round", { round }), t("event.board", { board: number })].join(" · ")}</b>
      <table>
        <thead>
          <tr>
            <td />
            {players.map((player, side) => (
              <th key={player.id}>
                {t(side ? "side.north" : "side.south")}: <bdi>{player.name}</bdi>{" "}
                <small>{describeEntrant(player)}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Array.from({ length: games === 1 && isFourRows(rules) ? 0 : games }, (_, game) =>
            row(games > 1 ? `${t("event.game", { game: game + 1 })}: ${opener(game)}` : t("event.sheet.seeds")),
          )}
          {row(t("event.result"))}
          {row(t("event.sheet.signature"))}
        </tbody>
      </table>
      {withMoves && (
        <ol class="move-grid">
          {Array.from({ length: movesOnASheet }, (_, move) => (
            <li key={move} />
          ))}
        </ol>
      )}
    </li>
  );
}

function Paper({ event, kind, round }: { event: Shown; kind: string; round: number }) {
  const { name, rules, place, date, arbiter } = event.setup;
  const heading = (title: string) => (
    <header>
      <h2 dir="auto">{`${name} · ${title}`}</h2>
      <small dir="auto">
        {[everydayName(rules), place, date && formatDay(date), arbiter && `${t("event.arbiter")}: ${arbiter}`]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </header>
  );
  if (kind === "sheets" || kind === "moves")
    return (
      <ol class="score-sheets">
        {event.rounds[round - 1]?.boards.map((board, index) => (
          <ScoreSheet
            key={board.south}
            event={event}
            round={round}
            board={board}
            number={index + 1}
            withMoves={kind === "moves"}
          />
        ))}
      </ol>
    );
  if (kind === "pairings")
    return (
      <>
        {heading(t("event.round", { round }))}
        <PairingsTable event={event} round={round} />
        <section>
          <h3>{t("event.byName")}</h3>
          <ByName event={event} round={round} />
        </section>
      </>
    );
  const cross = kind === "crosstable";
  return (
    <>
      {heading(standingsTitle(event))}
      <StandingsTable event={event} cross={cross} />
      <Legend event={event} cross={cross} />
      {!cross &&
        event.categories.map((category) => (
          <section key={categoryName(category)}>
            <h3 dir="auto">{categoryName(category)}</h3>
            <StandingsTable event={event} places={category.places} label={categoryName(category)} />
          </section>
        ))}
      {!cross && event.teams.length > 0 && (
        <section>
          <h3>{t("event.teams")}</h3>
          <TeamsTable event={event} />
        </section>
      )}
    </>
  );
}

/** A crosstable with more rounds is printed across the page. */
const mostRoundsUpright = 7;

export function Printout({ event }: { event: Shown }) {
  const [kind, round] = [query().get("print") ?? "", Number(query().get("round")) || event.paired];
  return (
    <main class="sheet people event printed" data-paper={kind} data-wide={event.paired > mostRoundsUpright}>
      <h1 class="spoken">{event.setup.name}</h1>
      <div class="toolbar">
        <Button look="primary" icon={Printer} label={t("event.print")} onClick={() => print()} />
        {kind === "sheets" && (
          <Link to={`/event/${event.id}?print=moves&round=${round}`} class="button is-plain">
            {t("event.sheet.moves")}
          </Link>
        )}
        <Link to={`/event/${event.id}`} class="button is-plain">
          {t("event.back")}
        </Link>
      </div>
      <Paper event={event} kind={kind} round={round} />
    </main>
  );
}
