// Sets up a position on the board itself. Finishing a number moves to the next pit, in the order of the notation, so
// that typed and pasted numbers mean the same.
import { Eraser, RotateCcw } from "lucide";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { post } from "../api/client";
import { boardOfCells, cellsIn, totalIn } from "../api/notation";
import type { Reading, View } from "../api/types";
import { catalogue, hasBareBoard, presetOf } from "../app/catalogue";
import { layout } from "../app/device";
import { announce, messageOfError } from "../app/notices";
import { addressOf, navigate, query } from "../app/router";
import { joinSentences, plural, t } from "../app/texts";
import { BoardAnimator } from "../board/animator";
import { Board } from "../board/Board";
import type { Place } from "../board/geometry";
import { boxStyle } from "../board/PitButtons";
import { fourRowPits, isStore, labelOf, ownerOf, pitsOf, type Side, type Slot, sides } from "../board/slots";
import { nothingFound, readBoard } from "../files/pastedBoards";
import { GameTitle } from "../play/GameTitle";
import { labelStyle, showsParity } from "../table/boardState";
import { useClockwise } from "../table/direction";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { SegmentedControl } from "../ui/fields";
import {
  cellOfText,
  completeCell,
  countIn,
  type Mark,
  markLetters,
  marksUnder,
  replacesCount,
  toggleMark,
  withCount,
} from "./cells";
import { ReadingChooser } from "./ReadingChooser";
import { RulesChooser } from "./RulesChooser";
import { useAddress } from "./useStudy";

const steps: Record<string, number> = { " ": 1, ",": 1, "-": 1, ".": 1, ArrowDown: 1, ArrowUp: -1 };

/** The most pits in a row of a two-row board. */
const maxPits = 12;

const fieldId = (slot: Slot) => `slot-${slot}`;

function focusField(slot: Slot) {
  const field = document.querySelector<HTMLInputElement>(`#${fieldId(slot)}`);
  field?.focus();
  field?.select();
}

/** One tap a pit: a digit finishes the number, and each +10 before it adds ten. */
function Keypad({
  onDigit,
  onTen,
  onBack,
  marks,
  onMark,
}: {
  onDigit(digit: number): void;
  onTen(): void;
  onBack(): void;
  marks: Mark[];
  onMark(mark: Mark): void;
}) {
  const key = (text: string, act: () => void, label?: string) => (
    <button
      key={text}
      type="button"
      tabIndex={-1}
      aria-label={label}
      onMouseDown={(event) => event.preventDefault()}
      onClick={act}
    >
      {text}
    </button>
  );
  return (
    <div class="keypad">
      {Array.from({ length: 10 }, (_, digit) => key(String(digit), () => onDigit(digit)))}
      {key("+10", onTen)}
      {marks.map((mark) => key(markLetters[mark], () => onMark(mark), t(`page.edit.${mark}`)))}
      {key("←", onBack, t("page.edit.back"))}
    </div>
  );
}

interface Props {
  view: View;
  /** The address of the analysis that was left for the editor. */
  analysisAddress: string;
  near: Side;
  /** Begins with the choice of rules. */
  rulesFirst: boolean;
  onCancel(): void;
}

/** The board that the address has, which is what had been typed before a reload. */
function initialBoard(view: View) {
  const [, rules, counts, side] =
    /^(.+) ((?:(?:(?:\d{1,3}h?x?|[XC])-){2}){2,17})([SN])$/.exec(query().get("edit") ?? "") ?? [];
  const [preset, cells] = [presetOf(rules ?? ""), counts?.split("-").slice(0, -1) ?? []];
  const pits = pitsOf(cells);
  if (!rules || !preset || (preset.fourRows ? pits !== fourRowPits : pits > maxPits)) {
    return { rules: view.rules, counts: cellsIn(view.board), turn: view.turn };
  }
  return {
    rules,
    counts: cells,
    turn: side === "N" ? ("north" as const) : ("south" as const),
  };
}

export function Editor({ view, analysisAddress, near, rulesFirst, onCancel }: Props) {
  const draft = useMemo(() => initialBoard(view), []);
  const [rules, setRules] = useState(draft.rules);
  const [counts, setCounts] = useState(draft.counts);
  const [turn, setTurn] = useState(draft.turn);
  const [pasted, setPasted] = useState(nothingFound);
  const [slot, setSlot] = useState<Slot>(0);
  const [choosing, setChoosing] = useState(rulesFirst);
  const [errorMessage, setErrorMessage] = useState("");
  const tens = useRef(0);
  const animator = useMemo(() => new BoardAnimator(() => ({ sowingInterval: 0, motion: false, sound: () => {} })), []);
  const pits = pitsOf(counts);
  const [fourRows, bare, marks] = [pits === fourRowPits, hasBareBoard(rules), marksUnder(rules)];
  const fields = bare ? 2 * pits : counts.length;
  const total = counts.reduce((sum, count) => sum + countIn(count), 0);
  // Seeds never leave a four-row board, so every position has as many as the start.
  const start = fourRows ? presetOf(rules)?.start : undefined;
  const clockwise = useClockwise(rules);
  const instructions = joinSentences(
    t(fourRows ? "page.edit.keys.fourRows" : "page.edit.keys"),
    marks.includes("closed") && t("page.edit.keys.closed"),
  );
  const isDesktop = layout.value === "desktop";

  useLayoutEffect(() => {
    if (total <= catalogue.value.limits.totalSeeds) animator.show(boardOfCells(counts.map(completeCell)));
    setErrorMessage("");
  }, [counts]);
  useLayoutEffect(() => announce(instructions), []);

  const write = (at: Slot, count: string) => setCounts((now) => now.with(at, count));
  const step = (by: number) => focusField((slot + by + fields) % fields);
  const showInlineError = (error: unknown) => setErrorMessage(messageOfError(error));
  const read = (under: string, position?: string) => post("view", { rules: under, position });
  const load = (next: View) => {
    setRules(next.rules);
    setCounts(cellsIn(next.board));
    setTurn(next.turn);
    focusField(0);
  };
  const position = [...counts.map(completeCell), turn === "south" ? "S" : "N"].join("-");
  const edit = addressOf("", { edit: `${rules} ${position}` });
  useAddress(
    rulesFirst ? analysisAddress : analysisAddress + (analysisAddress.includes("?") ? edit.replace("?", "&") : edit),
  );

  const applyReading = ({ board, start }: Reading, under: string) => {
    setRules(under);
    setSlot((now) => Math.min(now, cellsIn(board).length - 1));
    setCounts(cellsIn(board));
    setTurn(start.endsWith("N") ? "north" : "south");
    setPasted(nothingFound);
  };
  /** A few numbers go into the pits from this one on, as if they were typed. More are a whole board. */
  const paste = async (at: Slot, text: string) => {
    const few = /^\d{1,3}([ ,.-] ?\d{1,3})*$/.test(text) ? text.split(/\D+/) : [];
    if (few.length > 0 && few.length < 2 * pits && at + few.length <= fields) {
      setCounts((now) => now.toSpliced(at, few.length, ...few));
      return focusField((at + few.length) % fields);
    }
    const found = await readBoard(rules, text);
    if (found.readings.length > 1) setPasted(found);
    else if (found.readings[0]) applyReading(found.readings[0], found.rules);
  };
  const finish = (event: Event) => {
    event.preventDefault();
    read(rules, position).then(() => navigate(addressOf("/analysis", { rules, position })), showInlineError);
  };
  /** A board that was set up is kept under new rules, if it fits them. */
  const changeRules = async (chosen: string) => {
    const [usual, next] = await Promise.all([read(rules), read(chosen)]);
    // Kujifunza has no fields in which to take away Bao's reserves.
    const fits = next.board.south.pits.length === pits && hasBareBoard(next.rules) === bare;
    const kept = usual.position !== position && fits;
    if (rulesFirst && next.rules === rules) return onCancel();
    if (rulesFirst) {
      return navigate(addressOf("/analysis", { rules: next.rules, position: kept ? position : "" }));
    }
    if (kept) setRules(next.rules);
    else load(next);
    setChoosing(false);
  };

  const field = ({ slot: at, target, count, bowl }: Place) => {
    // The count of a four-row pit is on its corner, where a field would lie between the pits.
    const centre = fourRows && !isStore(pits, at) ? bowl : count;
    const name = t(`side.${ownerOf(pits, at)}`);
    const pit = labelOf(labelStyle(rules), pits, at);
    return (
      <div key={at} class="entry">
        <label for={fieldId(at)} style={boxStyle(target)} onMouseDown={(event) => event.preventDefault()}>
          <span class="spoken">
            {isStore(pits, at)
              ? t(fourRows ? "page.edit.reserve" : "page.edit.store", { name })
              : t("page.line.entry", { name, pit })}
          </span>
        </label>
        <input
          id={fieldId(at)}
          ref={(input) => {
            if (input && at === slot && document.activeElement === document.body) focusField(at);
          }}
          type="text"
          inputMode="none"
          autocomplete="off"
          style={{ left: `${centre.x}px`, top: `${centre.y}px`, maxWidth: `${target.width - 2}px` }}
          value={counts[at]}
          onFocus={(event) => {
            tens.current = 0;
            setSlot(at);
            event.currentTarget.select();
          }}
          onClick={(event) => event.currentTarget.select()}
          onInput={({ currentTarget: { value } }) => {
            if (/\d\D+\d|\d{4}/.test(value)) paste(at, value.trim()).catch(showInlineError);
            write(at, cellOfText(value, isStore(pits, at) && fourRows ? [] : marks));
          }}
          onKeyDown={(event) => {
            const by = steps[event.key];
            if (by) event.preventDefault();
            if (by) step(by);
          }}
          onPaste={(event) => {
            const text = event.clipboardData?.getData("text") ?? "";
            if (/^\d{0,3}$/.test(text.trim())) return;
            event.preventDefault();
            // The indent of a drawing's first line matters.
            paste(at, text.trim().includes("\n") ? text : text.trim()).catch(showInlineError);
          }}
        />
      </div>
    );
  };

  const cell = counts[slot] ?? "";
  const mark = (chosen: Mark) => {
    write(slot, toggleMark(cell, chosen, marks));
    if (replacesCount(chosen)) step(1);
  };
  const keypad = (
    <Keypad
      onDigit={(digit) => {
        write(slot, withCount(cell, tens.current + digit));
        step(1);
      }}
      onTen={() => {
        tens.current = Math.min(tens.current + 10, 990);
        write(slot, withCount(cell, tens.current));
      }}
      onBack={() => step(-1)}
      marks={marks}
      onMark={mark}
    />
  );
  const clear = () => {
    setCounts(counts.map(() => "0"));
    focusField(0);
  };
  const look = isDesktop ? "plain" : "icon";
  const heading = <GameTitle rules={rules} purpose={t("page.chooseRules")} onChoose={() => setChoosing(true)} />;
  const controls = (
    <div class="controls">
      {isDesktop && <p class="lead">{instructions}</p>}
      {keypad}
      <SegmentedControl
        label={t("page.toMove")}
        value={turn}
        values={sides}
        nameOf={(side) => t(`side.${side}`)}
        onChange={(side) => setTurn(side)}
      />
      <div class="resets">
        <Button look={look} icon={Eraser} label={t("page.edit.clear")} onClick={clear} />
        <Button
          look={look}
          icon={RotateCcw}
          label={t("page.edit.usual")}
          onClick={() => read(rules).then(load, showInlineError)}
        />
      </div>
      <p class="total" role="status" data-fault={errorMessage !== ""}>
        {errorMessage ||
          (start ? t("page.edit.total", { count: total, wanted: totalIn(start) }) : plural("page.seeds", total))}
      </p>
      <div class="offers">
        <Button label={t("page.cancel")} onClick={onCancel} />
        <button type="submit" class="button is-primary">
          {t("page.analyse")}
        </button>
      </div>
    </div>
  );

  return (
    <main>
      <form class="table editor" onSubmit={finish} onKeyDown={(event) => event.key === "Escape" && onCancel()}>
        {!isDesktop && heading}
        <div class="arena">
          <Board
            animator={animator}
            name={t("page.edit")}
            orientation={{
              near,
              clockwise,
              upright: layout.value === "upright",
            }}
            labels={labelStyle(rules)}
            parity={showsParity(rules)}
            bare={bare}
            active={turn}
            rings={{ chosen: [slot] }}
            controls={(places) => places.map(field)}
          />
        </div>
        {isDesktop ? (
          <div class="panel">
            {heading}
            {controls}
          </div>
        ) : (
          controls
        )}
      </form>
      {pasted.readings.length > 0 && (
        <Dialog title={t("page.readings")} onClose={() => setPasted(nothingFound)}>
          <ReadingChooser readings={pasted.readings} onPick={(reading) => applyReading(reading, pasted.rules)} />
        </Dialog>
      )}
      {choosing && (
        <RulesChooser rules={rules} onChoose={changeRules} onClose={rulesFirst ? onCancel : () => setChoosing(false)} />
      )}
    </main>
  );
}
