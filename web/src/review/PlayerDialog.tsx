import type { Seats } from "../api/types";
import { nameOf } from "../app/names";
import { t } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

interface Props {
  seats: Seats;
  /** How many mistakes some sides have to practise. */
  count(sides: readonly Side[]): number;
  onChoose(sides: readonly Side[]): void;
  onClose(): void;
}

/** Asks whose mistakes to practise. */
export function PlayerDialog({ seats, count, onChoose, onClose }: Props) {
  const choice = (name: string, chosen: readonly Side[]) => (
    <Button
      key={chosen.join()}
      label={`${name} (${count(chosen)})`}
      disabled={count(chosen) === 0}
      onClick={() => onChoose(chosen)}
    />
  );
  return (
    <Dialog title={t("page.practice.whose")} onClose={onClose}>
      <div class="whose">
        {sides.map((side) => choice(nameOf(seats, side), [side]))}
        {choice(t("page.practice.both"), sides)}
      </div>
    </Dialog>
  );
}
