import type { Game, Match } from "../api/types";
import { describeWinner, nameOf, soleHumanSide } from "../app/names";
import { t } from "../app/texts";
import { opponent } from "../board/slots";
import { Link } from "../ui/Button";
import { describeMatchPlace, formatPoints } from "./match";

interface Props {
  game: Game;
  match: Match;
}

/** Which game of its match this is, and the score. The players keep their order as they change sides. */
export function MatchScore({ game, match }: Props) {
  const left = soleHumanSide(game) ?? match.first;
  const right = opponent(left);
  return (
    <p class="match-score">
      <span>{describeMatchPlace(match)}</span> <bdi>{nameOf(game, left)}</bdi>{" "}
      <b>
        {formatPoints(match[left])}–{formatPoints(match[right])}
      </b>{" "}
      <bdi>{nameOf(game, right)}</bdi>
    </p>
  );
}

/** A link to each of the match's games up to the next, in the colour of its winner. */
export function MatchGames({ game, match }: Props) {
  const games = match.next ? [...match.games, { id: match.next, winner: "" as const }] : match.games;
  if (games.length < 2) return null;
  return (
    <nav class="match-games" aria-label={t("page.match")}>
      {games.map(({ id, winner }, index) => (
        <Link key={id} to={`/game/${id}`} class={`${winner} ${id === game.id ? "is-shown" : ""}`}>
          <span aria-hidden="true">{index + 1}</span>
          <span class="spoken">
            {describeMatchPlace({ ...match, number: index + 1 })}
            {winner && `: ${describeWinner(game, { winner, ending: "" })}`}
          </span>
        </Link>
      ))}
    </nav>
  );
}
