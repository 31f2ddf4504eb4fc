import { Maximize, X } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { t } from "../app/texts";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Countdown } from "./Online";
import { PairingsTable } from "./Printout";
import { StandingsTable, standingsTitle } from "./Standings";
import type { EventProps } from "./useEvent";

const mostRows = 14;
const secondsAPage = 10;

/** Fills the screen with the round's pairings while it is played, and then with the standings. Long lists turn their own pages. */
export function Projector({ event, at }: EventProps) {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), secondsAPage * 1000);
    return () => clearInterval(timer);
  }, []);
  const round = event.rounds.at(-1);
  const playing = round && !round.finished;
  const rows = playing
    ? round.boards.length + round.byes.filter(({ player }) => !event.player(player).withdrawn).length
    : event.standings.length;
  const pages = Math.max(Math.ceil(rows / mostRows), 1);
  const count = Math.ceil(rows / pages);
  const from = (turns % pages) * count;
  return (
    <main class="event projector">
      <header>
        <h1 dir="auto">
          {event.setup.name} · {playing ? t("event.round", { round: event.paired }) : standingsTitle(event)}
          {pages > 1 && ` · ${(turns % pages) + 1}/${pages}`}
        </h1>
        <Countdown event={event} at={at} />
        {document.fullscreenEnabled && (
          <Button
            look="icon"
            icon={Maximize}
            label={t("event.fullScreen")}
            onClick={() => document.documentElement.requestFullscreen().catch(() => {})}
          />
        )}
        <Link to={`/event/${event.id}`} class="button is-icon">
          <Icon shape={X} />
          <span class="spoken">{t("page.close")}</span>
        </Link>
      </header>
      {playing ? (
        <PairingsTable event={event} round={event.paired} from={from} count={count} />
      ) : (
        <StandingsTable event={event} places={event.standings.slice(from, from + count)} />
      )}
    </main>
  );
}
