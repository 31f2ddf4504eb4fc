import type { Imported } from "../api/study";
import { t, textFor } from "../app/texts";

export type HeldReading = NonNullable<Imported["readings"]>[number];

/** Shows the moves or the board that each answer would give a game that waits, for the person to pick one. */
export function HeldReadings({ readings, onPick }: { readings: HeldReading[]; onPick(reading: HeldReading): void }) {
  if (!readings[0]) return null;
  const lead = t(readings.length > 1 ? "page.readings.lead" : "page.readings.only");
  return (
    <div class="readings">
      <p>{t("page.import.error", { game: readings[0].game, message: lead })}</p>
      {readings.map((reading) => (
        <button key={reading.answer} type="button" class="reading card" onClick={() => onPick(reading)}>
          <small>{textFor(`page.${reading.question}.${reading.answer}`)}</small>
          <b>{reading.text}</b>
        </button>
      ))}
    </div>
  );
}
