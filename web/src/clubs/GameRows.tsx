import { describeWinner, everydayName } from "../app/names";
import { addressOf } from "../app/router";
import { t } from "../app/texts";
import { formatDate, playerNames } from "../games/Entry";
import { Row } from "../ui/Row";
import type { MemberGame } from "./names";

interface Props {
  games: MemberGame[];
  name: string;
  own: boolean;
  forHomework?: boolean;
}

/** A member's games. Someone else's game against the computer is private, so it opens as a copy on the analysis board. */
export const GameRows = ({ games, name, own, forHomework }: Props) => (
  <ul class="rows">
    {games.map((stored) => {
      const side = stored.you ?? "south";
      const game = own ? stored : { ...stored, you: undefined, [side]: { ...stored[side], name } };
      const { id, rules, start, moves, origin, ending } = game;
      const facts = [
        everydayName(rules),
        formatDate(game),
        ending ? describeWinner(game, game) : t("club.game.open"),
        t("club.game.moves", { number: game.moveCount }),
        forHomework && ending && !game.counts && t("club.game.void"),
        game.helped && t("club.game.helped"),
      ];
      return (
        <Row
          key={id}
          name={playerNames(game)}
          note={facts.filter(Boolean).join(" · ")}
          to={
            own || (origin === "friend" && !ending)
              ? `/game/${id}`
              : addressOf("/analysis", { rules, position: start, moves })
          }
        />
      );
    })}
  </ul>
);
