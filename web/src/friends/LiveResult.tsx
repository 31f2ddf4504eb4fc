import type { Game, Live } from "../api/types";
import { formatNumber, signed } from "../app/format";
import { nameOf } from "../app/names";
import { navigate } from "../app/router";
import { joinSentences, t } from "../app/texts";
import { opponent, sides } from "../board/slots";
import { canRematch, offerRematch } from "../play/Actions";
import type { GameController } from "../play/controller";
import { Button } from "../ui/Button";

/** The running score over rematches, the person's own first, or "" in a first game. */
export function describeScore({ view, match }: Game, live: Live): string {
  const own = live.you || "south";
  const [ours, theirs] = [live[own].score, live[opponent(own)].score];
  return ours + theirs > ((match ?? view).winner ? 1 : 0)
    ? `${t("host.score")} ${formatNumber(ours)}–${formatNumber(theirs)}`
    : "";
}

function describeAbsence(game: Game, live: Live) {
  const absent = sides.filter((side) => live[side].absent);
  const who = absent.map((side) =>
    side === live.you ? t("host.event.absent.you") : t("host.event.absent", { name: nameOf(game, side) }),
  );
  return joinSentences(...who, live.you && absent.length === 1 && absent[0] !== live.you && t("host.event.won"));
}

export const BackToEvent = ({ id }: { id: string }) => (
  <Button look="primary" label={t("host.event.back")} onClick={() => navigate(`/event/${id}`)} />
);

/** What the card over a finished game between friends has besides the result. */
export function LiveResult({ controller, game, live }: { controller: GameController; game: Game; live: Live }) {
  const { rating = 0, change = 0 } = live.you ? live[live.you] : {};
  const rated = live.rated && live.you && game.view.winner;
  const facts = [
    rated && t("host.rating.change", { rating: rating + change, change: signed(change) }),
    describeScore(game, live),
    describeAbsence(game, live),
  ].filter(Boolean);
  return (
    <>
      {facts.length > 0 && <p>{facts.join(" · ")}</p>}
      <div class="offers">
        {canRematch(game) && (
          <Button
            look="primary"
            label={t("page.rematch")}
            note={t(live.offer.by === live.you ? "host.offer.rematch.you" : "page.rematch.note")}
            onClick={() => offerRematch(controller, game)}
          />
        )}
        {live.event ? (
          <BackToEvent id={live.event} />
        ) : live.club ? (
          <Button label={t("page.nav.club")} onClick={() => navigate(`/club/${live.club}`)} />
        ) : (
          live.paired && live.you && <Button label={t("host.newOpponent")} onClick={() => navigate("/lobby")} />
        )}
      </div>
    </>
  );
}
