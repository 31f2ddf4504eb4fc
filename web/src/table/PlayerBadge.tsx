import { Cpu, Crown, User } from "lucide";
import type { ComponentChildren } from "preact";
import type { Seats } from "../api/types";
import { isBot } from "../app/catalogue";
import { friend, human, nameOf, soleHumanSide } from "../app/names";
import { t } from "../app/texts";
import type { Side } from "../board/slots";
import { Icon } from "../ui/Icon";
import { Portrait } from "../ui/Portrait";
import type { BoardState } from "./boardState";

interface Props {
  boardState: BoardState;
  seats: Seats;
  side: Side;
  edge: "near" | "far";
  /** Nobody is playing, so it is never "your turn". */
  spectating?: boolean;
  /** Shown in place of the mark that it is this side's turn. */
  children?: ComponentChildren;
}

/** A player's name, beside their row. Their score is on their store. */
export function PlayerBadge({ boardState, seats, side, edge, spectating, children }: Props) {
  const view = boardState.view.value;
  const name = nameOf(seats, side);
  const sideName = t(`side.${side}`);
  const person = [human, friend].includes(seats[side].player);
  const ahead = view?.winner === side || view?.decided === side;
  const moving = boardState.mover === side;
  return (
    <div class={`plate ${edge} ${side}`} data-moving={moving}>
      <span class="avatar">
        {isBot(seats[side].player) && !ahead ? (
          <Portrait player={seats[side].player} />
        ) : (
          <Icon shape={ahead ? Crown : person ? User : Cpu} />
        )}
      </span>
      <span class="who">
        <bdi class="name">{name}</bdi>
        <span class="caption">
          {!name.includes(sideName) && (spectating || !soleHumanSide(seats)) && <span class="compass">{sideName}</span>}
          {children ||
            (moving && !boardState.sowing.value && <b>{t(person && !spectating ? "page.turn.you" : "page.toMove")}</b>)}
        </span>
      </span>
    </div>
  );
}
