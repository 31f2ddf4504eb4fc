import { Cpu, Crown, User } from "lucide";
import type { ComponentChildren } from "preact";
import type { Seats } from "../api/types";
import { friend, human, nameOf } from "../app/names";
import { t } from "../app/texts";
import { pitsOf, type Side, storeSlot } from "../board/slots";
import { Icon } from "../ui/Icon";
import type { Scene } from "./scene";

interface Props {
  scene: Scene;
  seats: Seats;
  side: Side;
  edge: "near" | "far";
  /** Nobody is playing, so it is never "your turn". */
  impersonal?: boolean;
  /** Shown in place of the mark that it is this side's turn. */
  children?: ComponentChildren;
}

/** A player's name and score, beside their row. */
export function Plate({ scene, seats, side, edge, impersonal, children }: Props) {
  const { piles } = scene.stage.table.value;
  const view = scene.view.value;
  const name = nameOf(seats, side);
  const compass = t(`side.${side}`);
  const person = [human, friend].includes(seats[side].player);
  const ahead = view?.winner === side || view?.decided === side;
  const moving = scene.mover === side;
  return (
    <div class={`plate ${edge} ${side}`} data-moving={moving}>
      <span class="avatar">
        <Icon shape={ahead ? Crown : person ? User : Cpu} />
      </span>
      <span class="who">
        <bdi class="name">{name}</bdi>
        <span class="caption">
          {!name.includes(compass) && <span class="compass">{compass}</span>}
          {children ||
            (moving && !scene.sowing.value && <b>{t(person && !impersonal ? "page.turn.you" : "page.toMove")}</b>)}
        </span>
      </span>
      <span class="score">{piles[storeSlot(pitsOf(piles), side)]?.length}</span>
    </div>
  );
}
