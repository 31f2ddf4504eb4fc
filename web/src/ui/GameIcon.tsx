import {
  Dice5,
  FlagTriangleRight,
  Gem,
  Grip,
  House,
  type IconNode,
  MoonStar,
  MountainSnow,
  Repeat,
  Sailboat,
  Shell,
  Sprout,
  Trophy,
} from "lucide";
import { Icon } from "./Icon";

const gameIcons: Record<string, IconNode> = {
  awari: Repeat,
  kalah: Gem,
  oware: Trophy,
  avalanche: MountainSnow,
  toguz: FlagTriangleRight,
  bestemshe: Dice5,
  mangala: MoonStar,
  congkak: Sailboat,
  pallanguzhi: Shell,
  kujifunza: Grip,
  bao: House,
};

/** The icon of a game. */
export const GameIcon = ({ game }: { game: string }) => (
  <span class="emblem">
    <Icon shape={gameIcons[game] ?? Sprout} />
  </span>
);
