import { ArrowLeftRight, ChartSpline, X } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game, Seats } from "../api/types";
import { levelAfter } from "../app/catalogue";
import { describeEnding, describeWinner, nameOf, playerName, soleHumanSide } from "../app/names";
import { showError } from "../app/notices";
import { navigate } from "../app/router";
import { t } from "../app/texts";
import { opponent, type Side } from "../board/slots";
import { Button } from "../ui/Button";
import { canRematch, type GameProps, offerRematch } from "./Actions";
import { nextGameChoices, rematch, seatsAfter, setupLike, startGame } from "./newGame";

/** The level to offer after a person's win, and the side that would play it. */
function nextLevelOffer(game: Game): { side: Side; player: string } | undefined {
  const person = soleHumanSide(game);
  if (!person || game.view.winner !== person) return undefined;
  const player = levelAfter(game[opponent(person)].player, 1);
  return player ? { side: opponent(person), player } : undefined;
}

/** The card over a finished game. */
export function Result({ controller, game }: GameProps) {
  const [open, setOpen] = useState(true);
  const card = useRef<HTMLElement>(null);
  // The pits have nothing more to offer, so the next Tab leads to the card's buttons.
  useLayoutEffect(() => {
    if (document.activeElement?.matches(".pit, body")) card.current?.focus();
  }, []);
  if (!open) return null;
  const { view } = game;
  const next = seatsAfter(game) === game && nextLevelOffer(game);
  const ownSide = soleHumanSide(game) ?? "south";
  const playAgain = (seats: Seats) =>
    startGame(setupLike(game, seats), game, nextGameChoices.peek().seeds).catch(showError);
  return (
    <section ref={card} class="result" tabIndex={-1} aria-labelledby="verdict">
      <h2 id="verdict">{describeWinner(game, view)}</h2>
      <p class="final">
        {[ownSide, opponent(ownSide)].map((side) => (
          <span key={side} class={side}>
            <b>{view.board[side].store}</b> <bdi>{nameOf(game, side)}</bdi>
          </span>
        ))}
      </p>
      <p class="why">{describeEnding(game, view)}</p>
      <div class="offers">
        {game.live ? (
          canRematch(game) && (
            <Button look="primary" label={t("page.rematch")} onClick={() => offerRematch(controller, game)} />
          )
        ) : next ? (
          <Button
            look="primary"
            label={t("page.nextLevel", { level: playerName(next.player) })}
            onClick={() => playAgain({ ...game, [next.side]: { player: next.player, name: "" } })}
          />
        ) : (
          <Button look="primary" label={t("page.playAgain")} onClick={() => playAgain(seatsAfter(game))} />
        )}
        {!game.live && (
          <Button icon={ArrowLeftRight} label={t("page.rematch")} onClick={() => rematch(game).catch(showError)} />
        )}
        {game.moves && (
          <Button icon={ChartSpline} label={t("page.review")} onClick={() => navigate(`/review/${game.id}`)} />
        )}
      </div>
      <Button look="icon" icon={X} label={t("page.close")} onClick={() => setOpen(false)} />
    </section>
  );
}
