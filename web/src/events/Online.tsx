// What an event has besides when it is played on the host.
import { useEffect, useState } from "preact/hooks";
import { get, post } from "../api/client";
import { route, type Schemas } from "../api/routes";
import { catalogue, isFourRows } from "../app/catalogue";
import { addressOf, navigate } from "../app/router";
import { t } from "../app/texts";
import { usePolling } from "../app/usePolling";
import { formatTimeLeft, useTicks } from "../friends/Clock";
import { describeTimeControl } from "../friends/ClockFields";
import { Thumbnail } from "../games/Thumbnail";
import { sound } from "../table/boardState";
import { Button, Link } from "../ui/Button";
import { useAttempt } from "../ui/useAttempt";
import type { Shown } from "./names";
import type { EventProps } from "./useEvent";

export function Countdown({ event, at }: Pick<EventProps, "event" | "at">) {
  useTicks(event.startsIn > 0, 1000);
  if (!event.startsIn) return null;
  return <b>{t("event.startsIn", { time: formatTimeLeft(Math.max(event.startsIn - (Date.now() - at), 0) + 999) })}</b>;
}

/** The ID of the game that the person is to play now. */
function ownGame({ rounds, you }: Shown) {
  const board = rounds.at(-1)?.boards.find(({ south, north }) => south === you || north === you);
  return board && !board.result && !board.games[board.online.length - 1] ? board.online.at(-1) : undefined;
}

/** The games to which this page has taken the person, who may then come back to look at the event. */
const visited = new Set<string>();

export function OnlineStatus({ event, at, change }: EventProps) {
  const [errorMessage, attempt] = useAttempt();
  const { id, you, arbiter, finished, setup } = event;
  const game = ownGame(event);
  useEffect(() => {
    if (!game || visited.has(game)) return;
    visited.add(game);
    sound("end");
    navigate(`/game/${game}`);
  }, [game]);
  if (finished) return null;
  const act = (action: "join" | "leave") => attempt(() => change(() => post(route(`events/{id}/${action}`, { id }))));
  const isIn = you > 0 && !event.player(you).withdrawn;
  const terms = [describeTimeControl(setup.online?.clock ?? null), setup.online?.rated && t("host.rated")]
    .filter(Boolean)
    .join(" · ");
  if (arbiter && !you)
    return (
      <p class="lead">
        {terms} <Countdown event={event} at={at} />
      </p>
    );
  return (
    <section class="box seeking">
      <small>{terms}</small>
      <Countdown event={event} at={at} />
      {game ? (
        <Link to={`/game/${game}`} class="button is-primary">
          {t("event.yourGame")}
        </Link>
      ) : (
        you > 0 && <p>{t(isIn ? "event.youAreIn" : "event.youAreOut")}</p>
      )}
      {!catalogue.value.account ? (
        <Link to={addressOf("/account", { next: `/event/${id}` })}>{t("event.join.account")}</Link>
      ) : (
        <Button
          look={isIn || arbiter ? "plain" : "primary"}
          label={t(isIn ? "event.leave" : "event.join")}
          onClick={act(isIn ? "leave" : "join")}
        />
      )}
      {errorMessage}
    </section>
  );
}

/** Enters an arbiter in their own event. */
export function JoinOwn({ event, change }: EventProps) {
  const [errorMessage, attempt] = useAttempt();
  const { id, you, arbiter, finished, setup } = event;
  if (!setup.online || !arbiter || you || finished || !catalogue.value.account) return null;
  return (
    <>
      <Button
        label={t("event.join.own")}
        onClick={attempt(() => change(() => post(route("events/{id}/join", { id }))))}
      />
      {errorMessage}
    </>
  );
}

/** Every board of the round as it stands. Each leads to its game. */
export function LiveBoards({ event }: { event: Shown }) {
  const [boards, setBoards] = useState<Schemas["events.LiveBoard"][]>([]);
  const refresh = async () => setBoards((await get(route("events/{id}/boards", { id: event.id }))).boards);
  useEffect(() => void refresh().catch(() => {}), [event.revision]);
  usePolling(refresh, event.arbiter ? 1000 : 3000);
  return (
    <div class="live-boards">
      {boards.map(({ board, game }) => {
        const seat = (side: "south" | "north") => (
          <span data-turn={!game.ending && game.turn === side}>
            <bdi>{game[side].name}</bdi> {!isFourRows(game.rules) && <b>{game.board[side].store}</b>}
          </span>
        );
        return (
          <Link key={board} to={`/game/${game.id}`} class="card">
            <small>
              {t("event.board", { board })}
              {game.ending && ` · ${t("event.finished")}`}
            </small>
            {seat("north")}
            <Thumbnail board={game.board} />
            {seat("south")}
          </Link>
        );
      })}
    </div>
  );
}
