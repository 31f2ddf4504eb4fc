import { ArrowLeftRight, ChartSpline, X } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game, Seats } from "../api/types";
import { levelAfter } from "../app/catalogue";
import { nameOf, playerName, reason, soleHuman, whoWon } from "../app/names";
import { report } from "../app/notices";
import { navigate } from "../app/router";
import { t } from "../app/texts";
import { opponent, type Side } from "../board/slots";
import { Button } from "../ui/Button";
import { canMeetAgain, type GameProps, meetAgain } from "./Actions";
import { rematch, seatsAfter, setupLike, startGame, wishes } from "./starting";

/** The level to offer after a person's win, and the side that would play it. */
function promotion(game: Game): { side: Side; player: string } | undefined {
  const person = soleHuman(game);
  if (!person || game.view.winner !== person) return undefined;
  const player = levelAfter(game[opponent(person)].player, 1);
  return player ? { side: opponent(person), player } : undefined;
}

/** The card over a finished game. */
export function Result({ match, game }: GameProps) {
  const [open, setOpen] = useState(true);
  const card = useRef<HTMLElement>(null);
  // The pits have nothing more to offer, so the next Tab leads to the card's buttons.
  useLayoutEffect(() => {
    if (document.activeElement?.matches(".pit, body")) card.current?.focus();
  }, []);
  if (!open) return null;
  const { view } = game;
  const next = seatsAfter(game) === game && promotion(game);
  const home = soleHuman(game) ?? "south";
  const again = (seats: Seats) => startGame(setupLike(game, seats), game, wishes.peek().seeds).catch(report);
  return (
    <section ref={card} class="result" tabIndex={-1} aria-labelledby="verdict">
      <h2 id="verdict">{whoWon(game, view)}</h2>
      <p class="final">
        {[home, opponent(home)].map((side) => (
          <span key={side} class={side}>
            <b>{view.board[side].store}</b> <bdi>{nameOf(game, side)}</bdi>
          </span>
        ))}
      </p>
      <p class="why">{reason(game, view)}</p>
      <div class="offers">
        {game.live ? (
          canMeetAgain(game) && (
            <Button look="primary" label={t("page.rematch")} onClick={() => meetAgain(match, game)} />
          )
        ) : next ? (
          <Button
            look="primary"
            label={t("page.nextLevel", { level: playerName(next.player) })}
            onClick={() => again({ ...game, [next.side]: { player: next.player, name: "" } })}
          />
        ) : (
          <Button look="primary" label={t("page.playAgain")} onClick={() => again(seatsAfter(game))} />
        )}
        {!game.live && (
          <Button icon={ArrowLeftRight} label={t("page.rematch")} onClick={() => rematch(game).catch(report)} />
        )}
        {game.moves && (
          <Button icon={ChartSpline} label={t("page.review")} onClick={() => navigate(`/review/${game.id}`)} />
        )}
      </div>
      <Button look="icon" icon={X} label={t("page.close")} onClick={() => setOpen(false)} />
    </section>
  );
}
