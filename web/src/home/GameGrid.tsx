import { everydayName } from "../app/names";
import { showError } from "../app/notices";
import { textFor } from "../app/texts";
import { startNamedGame } from "../play/newGame";
import { GamePicture } from "./GamePicture";
import { suggestedGames } from "./suggestions";

/** The games under their everyday names. A tap on one starts it. */
export const GameGrid = () => (
  <div class="game-grid">
    {suggestedGames().map((game) => (
      <button
        key={game}
        type="button"
        class="card"
        data-game={game}
        onClick={() => startNamedGame(game).catch(showError)}
      >
        <GamePicture game={game} />
        <span>
          <b>{everydayName(game)}</b> <small>{textFor(`page.known.${game}.note`)}</small>
        </span>
      </button>
    ))}
  </div>
);
