import type { IconNode } from "lucide";
import { type Key, t } from "../app/texts";
import { Button } from "./Button";

export interface Tile {
  label: Key;
  icon: IconNode;
  disabled?: boolean;
  act(): void;
}

export const tile = (label: Key, icon: IconNode, act: () => void, disabled = false): Tile => ({
  label,
  icon,
  act,
  disabled,
});

export const repeats = (label: Key) => label === "page.undo" || label === "page.redo";

/** A grid of actions. `onDone` is called on any choice, to close the dialog that offered it. `bare` saves room. */
export function Tiles({ tiles, bare, onDone }: { tiles: Tile[]; bare?: boolean; onDone?(): void }) {
  const choose = (act: () => void) => () => {
    onDone?.();
    act();
  };
  return (
    <div class="actions">
      {tiles.map(({ label, icon, disabled, act }) => (
        <Button
          key={label}
          look={bare ? "icon" : "tile"}
          repeats={repeats(label)}
          icon={icon}
          label={t(label)}
          disabled={disabled}
          onClick={choose(act)}
        />
      ))}
    </div>
  );
}
