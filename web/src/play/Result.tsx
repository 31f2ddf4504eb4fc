import { ChartSpline, X } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { route } from "../api/routes";
import type { Game, Rating, Seats } from "../api/types";
import { catalogue, isBot, isFourRows, levelAfter } from "../app/catalogue";
import { cueText, describeEnding, describeWinner, nameOf, playerName, soleHumanSide } from "../app/names";
import { showError } from "../app/notices";
import { navigate } from "../app/router";
import { changeSettings } from "../app/settings";
import { t } from "../app/texts";
import { opponent, type Side, sides } from "../board/slots";
import { clubs, people, setup } from "../shell/scripts";
import { Button } from "../ui/Button";
import { useFetch } from "../ui/useFetch";
import { type GameProps, hasNextGame } from "./Actions";
import { describeMatchWinner, firstPlayersSide } from "./match";
import { nextGameChoices, rematch, seatsAfter, setupLike, startGame } from "./newGame";
import { RatingChange } from "./Opponents";

/** The level to offer next, and its side: the bot that fits after a rated game, or else a stronger level after a win. */
function nextLevelOffer(game: Game, rating: Rating | undefined): { side: Side; player: string } | undefined {
  const person = soleHumanSide(game);
  if (!person) return undefined;
  const stronger = (game.match ?? game.view).winner === person ? levelAfter(game.opponent, 1) : undefined;
  const player = rating && rating.change !== null ? rating.opponent : stronger;
  return player && player !== game.opponent ? { side: opponent(person), player } : undefined;
}

/** The seats that the result counts for. A level that was raised during the game gets no credit for it. */
function creditedSeats(game: Game): Seats {
  const person = soleHumanSide(game);
  if (!person || !game.opponent) return game;
  return { ...game, [opponent(person)]: { ...game[opponent(person)], player: game.opponent } };
}

/** The card over a finished game. After a game against a bot it waits for the rating, so that its buttons do not move. */
export const Result = (props: GameProps) =>
  isBot(props.game.opponent) ? <RatedCard {...props} /> : <Card {...props} />;

function RatedCard({ controller, game }: GameProps) {
  const { answer, errorMessage } = useFetch(route("rating", { game: game.rules, changeBy: game.id }));
  return answer || errorMessage ? <Card controller={controller} game={game} rating={answer} /> : null;
}

function Card({ controller, game, rating }: GameProps & { rating?: Rating }) {
  const [open, setOpen] = useState(true);
  const card = useRef<HTMLElement>(null);
  // The pits have nothing more to offer, so the next Tab leads to the card's buttons.
  useLayoutEffect(() => {
    if (document.activeElement?.matches(".pit, body")) card.current?.focus();
  }, []);
  if (!open) return null;
  const { view, match } = game;
  // Until a match is decided, the only way on is its next game.
  const mayStartAnew = !game.live && (!match || (Boolean(match.winner) && !match.next));
  const next = seatsAfter(game) === game && nextLevelOffer(game, rating);
  const credited = creditedSeats(game);
  const ownSide = soleHumanSide(game) ?? firstPlayersSide(game);
  // A cue names the level that is seated, which is not the one credited if it was raised.
  const renamed = sides.some((side) => credited[side].player !== game[side].player);
  const sweep = renamed ? undefined : view.last?.cues.find(({ kind }) => kind === "sweep");
  const swept = (side: Side) =>
    (view.last?.events ?? []).reduce(
      (sum, { kind, to, seeds }) => (kind === "sweep" && to === side ? sum + seeds : sum),
      0,
    );
  // Where the match has a score of its own to show, the stores would only compete with it.
  const showsStores = view.winner && !isFourRows(game.rules) && !match?.winner && match?.kind !== "rounds";
  const playAgain = (seats: Seats) =>
    startGame(setupLike(game, seats), game, nextGameChoices.peek().seeds).catch(showError);
  const review = game.moves && view.winner && (
    <Button icon={ChartSpline} label={t("page.review")} onClick={() => navigate(`/review/${game.id}`)} />
  );
  const offers = (
    <>
      {game.live &&
        people.render(
          ({ LiveResult }) => game.live && <LiveResult controller={controller} game={game} live={game.live} />,
        )}
      <div class="offers">
        {match && hasNextGame(game) && (
          <Button
            look={match.winner && !match.next ? "plain" : "primary"}
            label={t(match.winner && !match.next ? "page.match.playOn" : `page.match.next.${match.kind}`)}
            note={
              game.live?.offer.kind === "next" && game.live.offer.by === game.live.you
                ? t("host.offer.next.you")
                : undefined
            }
            onClick={() => controller.nextGame(game)}
          />
        )}
        {mayStartAnew && next && (
          <Button
            look="primary"
            label={t("page.nextLevel", { level: playerName(next.player) })}
            onClick={() => {
              changeSettings({ opponentChosen: next.player !== rating?.opponent });
              void playAgain({ ...game, [next.side]: { player: next.player, name: "" } });
            }}
          />
        )}
        {mayStartAnew && (
          <Button
            look={next ? "plain" : "primary"}
            label={t(match ? "page.match.again" : "page.playAgain")}
            note={match ? undefined : t("page.playAgain.note")}
            onClick={() => playAgain(seatsAfter(game))}
          />
        )}
        {mayStartAnew && !match && (
          <Button
            label={t("page.rematch")}
            note={t("page.rematch.note")}
            onClick={() => rematch(game).catch(showError)}
          />
        )}
        {review}
      </div>
    </>
  );
  const HomeworkResult = catalogue.value.account ? clubs.loaded?.HomeworkResult : undefined;
  return (
    <section ref={card} class="result" tabIndex={-1} aria-labelledby="verdict">
      <h2 id="verdict">{match?.winner ? describeMatchWinner(credited, match) : describeWinner(credited, view)}</h2>
      {match && setup.render(({ MatchScore }) => <MatchScore game={game} match={match} />)}
      {showsStores && (
        <p class="final">
          {[ownSide, opponent(ownSide)].map((side) => (
            <span key={side} class={side}>
              <b>{view.board[side].store}</b> <bdi>{nameOf(credited, side)}</bdi>{" "}
              {swept(side) > 0 && (
                <small>
                  {t("page.final.swept", { played: view.board[side].store - swept(side), swept: swept(side) })}
                </small>
              )}
            </span>
          ))}
        </p>
      )}
      <p class="why">{sweep ? cueText(credited, sweep) : describeEnding(credited, view)}</p>
      {match?.nextPits && (
        <p>
          {t("page.match.pits", {
            pits: (ownSide === "south" ? match.nextPits : match.nextPits.toReversed()).join(" : "),
          })}
        </p>
      )}
      {rating && <RatingChange rating={rating} />}
      {HomeworkResult ? (
        <HomeworkResult game={game.id} review={review}>
          {offers}
        </HomeworkResult>
      ) : (
        offers
      )}
      <Button look="icon" icon={X} label={t("page.close")} onClick={() => setOpen(false)} />
    </section>
  );
}
