// Sets up a position on the board itself. Each number that is finished moves on to the next pit.
import { Eraser, RotateCcw } from "lucide";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { post } from "../api/client";
import { boardOf, countsIn } from "../api/notation";
import type { View } from "../api/types";
import { catalogue } from "../app/catalogue";
import { layout } from "../app/device";
import { announce, messageOf } from "../app/notices";
import { navigate } from "../app/router";
import { settings } from "../app/settings";
import { counted, t } from "../app/texts";
import { Board } from "../board/Board";
import type { Place } from "../board/geometry";
import { isStore, labelOf, ownerOf, pitsOf, type Side, type Slot, sides } from "../board/slots";
import { Stage } from "../board/stage";
import { cover } from "../board/Targets";
import { GameTitle } from "../play/GameTitle";
import { labelStyle } from "../table/scene";
import { Button } from "../ui/Button";
import { Segments } from "../ui/fields";
import { RulesChooser } from "./RulesChooser";
import { addressOf } from "./study";

/** The slots in the order of sowing: South's row and store, then North's. */
function circuit(pits: number): Slot[] {
  const row = (first: number) => Array.from({ length: pits }, (_, pit) => first + pit);
  return [...row(0), 2 * pits, ...row(pits), 2 * pits + 1];
}

const steps: Record<string, number> = { " ": 1, ",": 1, "-": 1, ".": 1, ArrowDown: 1, ArrowUp: -1 };

const fieldId = (slot: Slot) => `slot-${slot}`;

function focusField(slot: Slot) {
  const field = document.querySelector<HTMLInputElement>(`#${fieldId(slot)}`);
  field?.focus();
  field?.select();
}

/** One tap a pit: a digit finishes the number, and each +10 before it adds ten. */
function Keypad({ onDigit, onTen, onBack }: { onDigit(digit: number): void; onTen(): void; onBack(): void }) {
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
      {key("←", onBack, t("page.edit.back"))}
    </div>
  );
}

interface Props {
  view: View;
  near: Side;
  /** Begins with the choice of rules. */
  rulesFirst: boolean;
  onCancel(): void;
}

export function Editor({ view, near, rulesFirst, onCancel }: Props) {
  const [rules, setRules] = useState(view.rules);
  const [counts, setCounts] = useState(() => countsIn(view.board).map(String));
  const [turn, setTurn] = useState(view.turn);
  const [slot, setSlot] = useState<Slot>(0);
  const [choosing, setChoosing] = useState(rulesFirst);
  const [fault, setFault] = useState("");
  const tens = useRef(0);
  const stage = useMemo(() => new Stage(() => ({ beat: 0, motion: false, sound: () => {} })), []);
  const pits = pitsOf(counts);
  const numbers = counts.map(Number);
  const total = numbers.reduce((sum, count) => sum + count, 0);
  const roomy = layout.value === "desktop";

  useLayoutEffect(() => {
    if (total <= catalogue.value.limits.totalSeeds) stage.show(boardOf(numbers));
    setFault("");
  }, [counts]);
  useLayoutEffect(() => announce(t("page.edit.keys")), []);

  const write = (at: Slot, count: string) => setCounts((now) => now.with(at, count));
  const step = (by: number) => {
    const order = circuit(pits);
    focusField(order.at((order.indexOf(slot) + by) % order.length) ?? 0);
  };
  const refuse = (error: unknown) => setFault(messageOf(error));
  const read = (under: string, position?: string) => post<View>("view", { rules: under, position });
  const load = (next: View) => {
    setRules(next.rules);
    setCounts(countsIn(next.board).map(String));
    setTurn(next.turn);
    focusField(0);
  };
  const position = [...numbers, turn === "south" ? "S" : "N"].join("-");
  const finish = (event: Event) => {
    event.preventDefault();
    read(rules, position).then(() => navigate(addressOf("/analysis", { rules, position })), refuse);
  };
  /** A board that was set up is kept under new rules, if it fits them. */
  const changeRules = async (chosen: string) => {
    const [usual, next] = await Promise.all([read(rules), read(chosen)]);
    const kept = usual.position !== position && next.board.south.pits.length === pits;
    if (rulesFirst) {
      return navigate(addressOf("/analysis", { rules: next.rules, position: kept ? position : "" }));
    }
    if (kept) setRules(next.rules);
    else load(next);
    setChoosing(false);
  };

  const field = ({ slot: at, target, count }: Place) => {
    const name = t(`side.${ownerOf(pits, at)}`);
    const pit = labelOf(labelStyle(rules), pits, at);
    return (
      <div key={at} class="entry">
        <label for={fieldId(at)} style={cover(target)} onMouseDown={(event) => event.preventDefault()}>
          <span class="spoken">
            {isStore(pits, at) ? t("page.edit.store", { name }) : t("page.line.entry", { name, pit })}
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
          style={{ left: `${count.x}px`, top: `${count.y}px`, maxWidth: `${target.width - 2}px` }}
          value={counts[at]}
          onFocus={(event) => {
            tens.current = 0;
            setSlot(at);
            event.currentTarget.select();
          }}
          onClick={(event) => event.currentTarget.select()}
          onInput={(event) => write(at, event.currentTarget.value.replace(/\D/g, "").slice(0, 3))}
          onKeyDown={(event) => {
            const by = steps[event.key];
            if (by) event.preventDefault();
            if (by) step(by);
          }}
          onPaste={(event) => {
            const text = event.clipboardData?.getData("text").trim() ?? "";
            if (/^\d*$/.test(text)) return;
            event.preventDefault();
            read(rules, text).then(load, refuse);
          }}
        />
      </div>
    );
  };

  const keypad = (
    <Keypad
      onDigit={(digit) => {
        write(slot, String(tens.current + digit));
        step(1);
      }}
      onTen={() => {
        tens.current = Math.min(tens.current + 10, 990);
        write(slot, String(tens.current));
      }}
      onBack={() => step(-1)}
    />
  );
  const clear = () => {
    setCounts(counts.map(() => "0"));
    focusField(0);
  };
  const look = roomy ? "plain" : "icon";
  const heading = <GameTitle rules={rules} purpose={t("page.chooseRules")} onChoose={() => setChoosing(true)} />;
  const controls = (
    <div class="controls">
      {roomy && <p class="lead">{t("page.edit.keys")}</p>}
      {keypad}
      <Segments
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
          onClick={() => read(rules).then(load, refuse)}
        />
      </div>
      <p class="total" role="status" data-fault={fault !== ""}>
        {fault || counted("page.seeds", total)}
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
        {!roomy && heading}
        <div class="arena">
          <Board
            stage={stage}
            name={t("page.edit")}
            orientation={{
              near,
              clockwise: settings.value.direction === "clockwise",
              upright: layout.value === "upright",
            }}
            labels={labelStyle(rules)}
            active={turn}
            rings={{ chosen: [slot] }}
            controls={(places) => circuit(pitsOf(places)).map((at) => places[at] && field(places[at]))}
          />
        </div>
        {roomy ? (
          <div class="panel">
            {heading}
            {controls}
          </div>
        ) : (
          controls
        )}
      </form>
      {choosing && (
        <RulesChooser rules={rules} onChoose={changeRules} onClose={rulesFirst ? onCancel : () => setChoosing(false)} />
      )}
    </main>
  );
}
