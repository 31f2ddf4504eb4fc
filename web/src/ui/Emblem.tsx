import { Gem, type IconNode, MountainSnow, Repeat, Sprout, Trophy } from "lucide";
import { Icon } from "./Icon";

const emblems: Record<string, IconNode> = { awari: Repeat, kalah: Gem, oware: Trophy, avalanche: MountainSnow };

/** A wooden token that tells the games apart. */
export const Emblem = ({ game }: { game: string }) => (
  <span class="emblem">
    <Icon shape={emblems[game] ?? Sprout} />
  </span>
);
