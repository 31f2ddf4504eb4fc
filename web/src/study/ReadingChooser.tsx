import { cellsIn, hasFourRows } from "../api/notation";
import type { Reading } from "../api/types";
import { t, textFor } from "../app/texts";
import { isStore, ownerOf, pitsOf, rowPits, type Side, sides, storeSlot } from "../board/slots";

/** A board drawn with numbers, with North's pits above as they are seen. */
function BoardNumbers({ board }: Pick<Reading, "board">) {
  const cells = cellsIn(board);
  const pits = pitsOf(cells);
  const columns = hasFourRows(board) ? rowPits : pits;
  const rowsOf = (side: Side) => cells.filter((_, slot) => !isStore(pits, slot) && ownerOf(pits, slot) === side);
  return (
    <span class="figures">
      <b class="north">{cells[storeSlot(pits, "north")]}</b>
      <span style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
        {sides.toReversed().map((side) =>
          (side === "north" ? rowsOf(side).toReversed() : rowsOf(side)).map((seeds, pit) => (
            <i key={side + pit} class={side}>
              {seeds}{" "}
            </i>
          )),
        )}
      </span>
      <b class="south">{cells[storeSlot(pits, "south")]}</b>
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
