import type { Reading } from "../api/types";
import { t, textFor } from "../app/texts";
import { sides } from "../board/slots";

/** A row's counts, with X for a claimed pit. */
function cellsOf({ pits, claimed }: Reading["board"]["south"]): (number | "X")[] {
  const claimedPit = claimed ? claimed.toLowerCase().charCodeAt(0) - "a".charCodeAt(0) : -1;
  return pits.map((seeds, pit) => (pit === claimedPit ? "X" : seeds));
}

/** A board drawn with numbers, with North's row above as it is seen. */
function BoardNumbers({ board }: Pick<Reading, "board">) {
  return (
    <span class="figures">
      <b class="north">{board.north.store}</b>
      <span style={{ gridTemplateColumns: `repeat(${board.south.pits.length}, 1fr)` }}>
        {sides.toReversed().map((side) =>
          (side === "north" ? cellsOf(board.north).toReversed() : cellsOf(board.south)).map((seeds, pit) => (
            <i key={side + pit} class={side}>
              {seeds}{" "}
            </i>
          )),
        )}
      </span>
      <b class="south">{board.south.store}</b>
    </span>
  );
}

/** Draws each board that some pasted numbers could mean, for the person to choose one. */
export function ReadingChooser({ readings, onPick }: { readings: Reading[]; onPick(reading: Reading): void }) {
  return (
    <div class="readings">
      {readings.length > 1 && <p>{t("page.readings.lead")}</p>}
      {readings.map((reading) => (
        <button key={reading.start + reading.moves} type="button" class="reading card" onClick={() => onPick(reading)}>
          <small>
            {reading.moves
              ? textFor(`page.numbering.${reading.numbering}`)
              : readings.length > 1
                ? textFor(`page.layout.${reading.layout}`)
                : t("page.readings.board")}
          </small>
          <BoardNumbers board={reading.board} />
        </button>
      ))}
    </div>
  );
}
