import { Dice5, FlagTriangleRight, Gem, type IconNode, MoonStar, MountainSnow, Repeat, Sprout, Trophy } from "lucide";
import { Icon } from "./Icon";

const gameIcons: Record<string, IconNode> = {
  awari: Repeat,
  kalah: Gem,
  oware: Trophy,
  avalanche: MountainSnow,
  toguz: FlagTriangleRight,
  bestemshe: Dice5,
  mangala: MoonStar,
};

/** The icon of a game. */
export const GameIcon = ({ game }: { game: string }) => (
  <span class="emblem">
    <Icon shape={gameIcons[game] ?? Sprout} />
  </span>
);
