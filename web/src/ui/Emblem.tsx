import { Dice5, FlagTriangleRight, Gem, type IconNode, MoonStar, MountainSnow, Repeat, Sprout, Trophy } from "lucide";
import { Icon } from "./Icon";

const emblems: Record<string, IconNode> = {
  awari: Repeat,
  kalah: Gem,
  oware: Trophy,
  avalanche: MountainSnow,
  toguz: FlagTriangleRight,
  bestemshe: Dice5,
  mangala: MoonStar,
};

/** A wooden token that tells the games apart. */
export const Emblem = ({ game }: { game: string }) => (
  <span class="emblem">
    <Icon shape={emblems[game] ?? Sprout} />
  </span>
);
