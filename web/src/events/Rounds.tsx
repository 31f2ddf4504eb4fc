import { Ellipsis, Play, Shuffle } from "lucide";
import { useState } from "preact/hooks";
import { addressOf, navigate, query } from "../app/router";
import { t } from "../app/texts";
import { Button, Link } from "../ui/Button";
import { Row } from "../ui/Row";
import { useAttempt } from "../ui/useAttempt";
import { BoardDialog, ByeDialog } from "./BoardDialog";
import { type Board, describeBye, formatPoints, marksOf, type Result, roundsWarning, type Shown } from "./names";
import { LiveBoards } from "./Online";
import type { EventProps } from "./useEvent";
import { saveResult, withWaiting } from "./waitingResults";

/** What the arbiter does next: pair a round, start it online, or wait for its results. */
export function NextRound({ event, take }: EventProps) {
  const [errorMessage, attempt] = useAttempt();
  const [working, setWorking] = useState(false);
  const last = event.rounds.at(-1);
  if (!event.arbiter || event.finished) return null;
  const act = (kind: "pair" | "start", round: number) =>
    attempt(async () => {
      setWorking(true);
      await take({ kind, round }).finally(() => setWorking(false));
      navigate(addressOf(`/event/${event.id}`, { tab: "rounds" }), "replace");
      scrollTo(0, 0);
    });
  const active = event.players.filter(({ withdrawn }) => !withdrawn).length;
  const warning = event.paired === 0 && roundsWarning(event.setup, active, event.safeRounds);
  const open = event.rounds.findIndex(({ finished }) => !finished);
  const next = event.paired + 1;
  return (
    <>
      {warning && <p class="warning">{warning}</p>}
      {event.setup.online && last && !last.started && !last.finished ? (
        <Button
          look="primary"
          icon={Play}
          label={t("event.start", { round: event.paired })}
          onClick={act("start", event.paired)}
        />
      ) : open >= 0 ? (
        <p class="lead" role="status">
          {t("event.waiting", {
            round: open + 1,
            number: event.rounds[open]?.boards.filter(({ result }) => !result).length ?? 0,
          })}
        </p>
      ) : (
        <Button
          look="primary"
          icon={Shuffle}
          disabled={working || active < 2}
          label={t(working ? "event.pairing" : "event.pair", { round: next })}
          onClick={act("pair", next)}
        />
      )}
      {errorMessage}
    </>
  );
}

/** The letters of a word that fit a name's usual place on a narrow phone. */
const usualWord = 9;

/** The letters of a name's longest word, or more. */
const roomFor = (name: string) => Math.max(usualWord, ...name.split(/[\s-]/).map((word) => word.length));

/** One tap on the winner, or on ½, enters the result, or that of a match's next game. */
function BoardRow(props: { event: Shown; round: number; number: number; board: Board; onOpen(): void }) {
  const { event, round, number, onOpen } = props;
  const board = withWaiting(event.id, round, props.board);
  const { south, north, result, games } = board;
  // A result that is there is changed in the dialog, so that a stray tap cannot do it.
  const takesTaps = event.arbiter && !event.setup.online && !result && (games.length === 0 || games.includes(""));
  const enter = (chosen: Result) =>
    takesTaps ? saveResult(event.id, round, board, games.indexOf("") + 1, chosen) : onOpen();
  const marks = marksOf(result);
  const side = (id: number, index: 0 | 1) => {
    const { name } = event.player(id);
    const content = (
      <>
        <bdi>{name}</bdi>{" "}
        <b>{marks[index] || (games.some(Boolean) && !board.waiting && `(${formatPoints(board.score[index] ?? 0)})`)}</b>
      </>
    );
    const common = { class: "contender", "data-won": ["1", "+"].includes(marks[index]), "data-own": id === event.you };
    return event.arbiter ? (
      <button
        type="button"
        {...common}
        aria-label={takesTaps ? t("event.wins", { name }) : undefined}
        onClick={() => enter(index ? "north" : "south")}
      >
        {content}
      </button>
    ) : (
      <span {...common}>{content}</span>
    );
  };
  const players = [event.player(south), event.player(north)];
  const [southRoom = 0, northRoom = 0] = players.map(({ name }) => roomFor(name));
  const notes = [
    games.some(Boolean) &&
      games
        .filter(Boolean)
        .map((game) => marksOf(game).join(":"))
        .join("\u2003"),
    ...players.map(({ name, withdrawn }) => withdrawn && !result && `${name}: ${t("event.withdrawn")}`),
    board.rematch && t("event.rematch"),
    board.waiting && t("event.unsaved"),
  ].filter(Boolean);
  return (
    <li
      data-open={!result}
      data-waiting={board.waiting}
      data-long={southRoom + northRoom > 2 * usualWord}
      style={{ "--south-room": `${southRoom}fr`, "--north-room": `${northRoom}fr` }}
    >
      <span class="board-number">{number}</span>
      {side(south, 0)}
      {takesTaps ? (
        <button type="button" class="contender" aria-label={t("page.draw")} onClick={() => enter("draw")}>
          ½
        </button>
      ) : (
        <span class="versus">:</span>
      )}
      {side(north, 1)}
      {event.arbiter && (
        <Button look="icon" icon={Ellipsis} label={t("event.board", { board: number })} onClick={onOpen} />
      )}
      {notes.length + board.online.length > 0 && (
        <small>
          {notes.join(" · ")}{" "}
          {board.online.map((id, game) => (
            <Link key={id} to={`/game/${id}`}>
              {games.length > 0 ? t("event.game", { game: game + 1 }) : t("event.watch")}
            </Link>
          ))}
        </small>
      )}
    </li>
  );
}

export function Rounds(props: EventProps) {
  const { event } = props;
  const [dialog, setDialog] = useState<{ south?: number; bye?: number }>({});
  const close = () => setDialog({});
  const number = Math.min(Number(query().get("round")) || event.paired, event.paired);
  const round = event.rounds[number - 1];
  if (!round) return event.arbiter ? <NextRound {...props} /> : <p class="lead">{t("event.notBegun")}</p>;
  const opened = round.boards.find(({ south }) => south === dialog.south);
  const openedBye = round.byes.find(({ player }) => player === dialog.bye);
  const isLast = number === event.paired;
  return (
    <>
      <nav class="rounds" aria-label={t("event.tab.rounds")}>
        {event.rounds.map((_, index) => (
          <Link
            key={index}
            to={addressOf(`/event/${event.id}`, { tab: "rounds", round: String(index + 1) })}
            current={index + 1 === number}
          >
            {index + 1 === number ? t("event.round", { round: number }) : index + 1}
          </Link>
        ))}
      </nav>
      {round.relaxed.map((rule) => (
        <p key={rule} class="warning">
          {t(`event.relaxed.${rule}`)}
        </p>
      ))}
      {event.setup.online && isLast && !round.started && <NextRound {...props} />}
      {event.setup.online && isLast && round.started && !round.finished && <LiveBoards event={event} />}
      <section class="box">
        {event.arbiter && !event.setup.online && !round.finished && (
          <small>{t(event.setup.games > 1 ? "event.tap.match" : "event.tap")}</small>
        )}
        <ol class="boards" data-arbiter={event.arbiter}>
          <li class="sides" aria-hidden="true">
            <small>{t("side.south")}</small>
            <small>{t("side.north")}</small>
          </li>
          {round.boards.map((board, index) => (
            <BoardRow
              key={board.south}
              event={event}
              round={number}
              number={index + 1}
              board={board}
              onOpen={() => setDialog({ south: board.south })}
            />
          ))}
        </ol>
        <ul class="rows">
          {round.byes.map((bye) => (
            <Row key={bye.player} name={event.player(bye.player).name} note={describeBye(bye)}>
              {event.arbiter && (
                <Button
                  look="icon"
                  icon={Ellipsis}
                  label={t("event.change", { name: event.player(bye.player).name })}
                  onClick={() => setDialog({ bye: bye.player })}
                />
              )}
            </Row>
          ))}
        </ul>
      </section>
      {(!event.setup.online || !isLast || round.started) && <NextRound {...props} />}
      {event.finished && (
        <Link to={addressOf(`/event/${event.id}`, { tab: "standings" })} class="button is-primary">
          {t("event.final")}
        </Link>
      )}
      <div class="offers">
        {(["pairings", "sheets"] as const).map((print) => (
          <Link
            key={print}
            to={addressOf(`/event/${event.id}`, { print, round: String(number) })}
            class="button is-plain"
          >
            {t(`event.print.${print}`)}
          </Link>
        ))}
      </div>
      {opened && (
        <BoardDialog
          {...props}
          round={number}
          board={withWaiting(event.id, number, opened)}
          number={round.boards.indexOf(opened) + 1}
          onClose={close}
        />
      )}
      {openedBye && <ByeDialog {...props} bye={openedBye} onClose={close} />}
    </>
  );
}
