import { useState } from "preact/hooks";
import { gameOf, optionsOf } from "../api/notation";
import type { Game, Options, RulesSummary, Seat, Setup } from "../api/types";
import { catalogue, presetOf } from "../app/catalogue";
import { gameName, human, playerName, soleHuman } from "../app/names";
import { messageOf } from "../app/notices";
import { t } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { rulesPath, Summary } from "../learn/RulesDialog";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Segments, Select, Switch, TextField } from "../ui/fields";
import { useAnswer } from "../ui/useAnswer";
import { Cards, OptionFields, rulesOf } from "./RulesFields";
import { setupLike, startGame, wishes } from "./starting";

/** A relay game is a puzzle for whoever starts, so the person does, and a shuffled board is offered. */
const isPuzzle = (game: string) => presetOf(game).relay === "yes";

function SeatFields({ side, seat, onChange }: { side: Side; seat: Seat; onChange(seat: Seat): void }) {
  const { levels, limits } = catalogue.value;
  return (
    <div class={`seat ${side}`}>
      <Select
        label={t(`side.${side}`)}
        value={seat.player}
        values={[human, ...levels]}
        nameOf={(player) => (player === human ? playerName(player) : t("page.computer", { level: playerName(player) }))}
        onChange={(player) => onChange({ player, name: "" })}
      />
      {seat.player === human && (
        <TextField
          label={t("page.name")}
          value={seat.name}
          maxLength={limits.name}
          onChange={(name) => onChange({ ...seat, name })}
        />
      )}
    </div>
  );
}

export function SetupDialog({ game, onClose }: { game: Game; onClose(): void }) {
  const [setup, setSetup] = useState(() => setupLike(game));
  const [name, setName] = useState(gameOf(game.rules));
  const seeds = wishes.peek().seeds?.trim();
  const typed: Options = seeds ? { seeds } : {};
  const [options, setOptions] = useState({ ...optionsOf(game.rules), ...typed });
  const [refusal, setRefusal] = useState("");
  const rules = rulesOf(name, options);
  const { answer, fault } = useAnswer<RulesSummary>(rulesPath(rules, setup.shuffled ? "shuffled" : ""));

  const change = (part: Partial<Setup>) => {
    setSetup({ ...setup, ...part });
    setRefusal("");
  };
  const choose = (chosen: string) => {
    setName(chosen);
    setOptions(typed);
    change(isPuzzle(chosen) ? { first: soleHuman(setup) ?? setup.first } : { shuffled: false });
  };
  const start = () => startGame({ ...setup, rules }, game).catch((error) => setRefusal(messageOf(error)));
  const shuffle = (
    <Switch
      label={t("page.shuffled")}
      note={t("page.shuffled.note")}
      on={setup.shuffled}
      onChange={() => change({ shuffled: !setup.shuffled })}
    />
  );
  const puzzle = isPuzzle(name);

  return (
    <Dialog
      title={t("page.newGame")}
      wide
      onClose={onClose}
      footer={
        <>
          <p class="fault" role="alert">
            {fault || refusal}
          </p>
          <Button look="primary" label={t("page.start", { game: gameName(name) })} onClick={start} />
        </>
      }
    >
      <Cards chosen={name} onChoose={choose} />
      {puzzle && shuffle}
      <div class="pairs">
        {sides.map((side) => (
          <SeatFields key={side} side={side} seat={setup[side]} onChange={(seat) => change({ [side]: seat })} />
        ))}
      </div>
      <Segments
        label={t("page.first")}
        value={setup.first}
        values={[...sides, "random"]}
        nameOf={(first) => t(first === "random" ? "page.first.random" : `side.${first}`)}
        onChange={(first) => change({ first })}
      />
      <details>
        <summary>{t("page.customise")}</summary>
        {!puzzle && shuffle}
        <OptionFields
          options={{ ...presetOf(name), ...options }}
          onChange={(option, value) => {
            setOptions({ ...options, [option]: value });
            setRefusal("");
          }}
        />
        {answer && <Summary sentences={answer.summary} />}
      </details>
    </Dialog>
  );
}
