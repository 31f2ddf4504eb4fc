import { Check, X } from "lucide";
import type { InboxGame } from "../api/types";
import { path } from "../app/router";
import { t } from "../app/texts";
import { opponent } from "../board/slots";
import { gamesElsewhere, inbox, isRealTime } from "../friends/inbox";
import { Button, Link } from "../ui/Button";
import { isOpenSeek, isPlayingHere } from "./followInbox";
import { accept, describeTerms, dismiss } from "./seeks";

function GameNotice({ game }: { game: InboxGame }) {
  const name = game[opponent(game.you ?? "south")].name || t("page.guest");
  return (
    <p class="notice call">
      <span>
        {t(game.event && game.arranged ? "host.turn.event" : game.yourTurn ? "host.turn.yours" : "host.turn.theirs", {
          name,
        })}
      </span>
      <Link to={`/game/${game.id}`} class="button is-plain">
        {t("host.turn.go")}
      </Link>
    </p>
  );
}

/** The one thing that most needs the person elsewhere. Only another real-time game interrupts one. */
export function InboxNotice() {
  const running = gamesElsewhere.value.filter(({ clock, arranged }) => isRealTime(clock) || arranged);
  const game = running.find(({ yourTurn }) => yourTurn) ?? running[0];
  if (game) return <GameNotice game={game} />;
  if (isPlayingHere()) return null;

  const { seeks } = inbox.value;
  const challenge = seeks.find(({ own }) => !own);
  if (challenge)
    return (
      <p class="notice call">
        <span>{t("host.challenge.from", { name: challenge.name, terms: describeTerms(challenge) })}</span>
        <Button look="icon" icon={Check} label={t("host.offer.accept")} onClick={() => accept(challenge)} />
        <Button look="icon" icon={X} label={t("host.offer.decline")} onClick={() => dismiss(challenge)} />
      </p>
    );
  const own =
    seeks.find(({ declined }) => declined) ??
    (path.value === "/lobby" ? undefined : seeks.find((seek) => isOpenSeek(seek) && isRealTime(seek.clock)));
  if (!own) return null;
  const key = own.declined ? "host.challenge.declined" : own.opponent ? "host.seek.challenging" : "host.seek.waiting";
  return (
    <p class="notice done">
      <span>{t(key, { name: own.opponent })}</span>
      <Button
        look="icon"
        icon={X}
        label={t(own.declined ? "page.close" : "page.cancel")}
        onClick={() => dismiss(own)}
      />
    </p>
  );
}
