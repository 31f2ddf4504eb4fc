import { useState } from "preact/hooks";
import { gameOf, optionsOf } from "../api/notation";
import type { Control, Game, Options, RulesSummary, Seat, Setup } from "../api/types";
import { catalogue, presetOf } from "../app/catalogue";
import { friend, gameName, human, playerName, soleHuman } from "../app/names";
import { messageOf } from "../app/notices";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import { opponent, type Side, sides } from "../board/slots";
import { ClockFields } from "../friends/ClockFields";
import { rulesPath, Summary } from "../learn/RulesDialog";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Segments, Select, Switch, TextField } from "../ui/fields";
import { useAnswer } from "../ui/useAnswer";
import { Cards, OptionFields, rulesOf } from "./RulesFields";
import { hasFriend, invite, inviting, setupLike, startGame, wishes } from "./starting";

/** A relay game is a puzzle for whoever starts, so the person does, and a shuffled board is offered. */
const isPuzzle = (game: string) => presetOf(game).relay === "yes";

function SeatFields({ side, seat, onChange }: { side: Side; seat: Seat; onChange(seat: Seat): void }) {
  const { levels, limits, friends } = catalogue.value;
  return (
    <div class={`seat ${side}`}>
      <Select
        label={t(`side.${side}`)}
        value={seat.player}
        values={[human, ...(friends ? [friend] : []), ...levels]}
        nameOf={(player) =>
          !levels.includes(player) ? playerName(player) : t("page.computer", { level: playerName(player) })
        }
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

/** A friend's opponent is always the person at this device. */
const withFriend = (side: Side) => ({
  [side]: { player: friend, name: "" },
  [opponent(side)]: { player: human, name: settings.peek().name },
});

export function SetupDialog({ game, onClose }: { game: Game; onClose(): void }) {
  const [setup, setSetup] = useState(
    () => ({ ...setupLike(game), ...((inviting.peek() || game.live) && withFriend("north")) }) as Setup,
  );
  const [clock, setClock] = useState<Control>();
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
  const linked = hasFriend(setup);
  const start = () =>
    (linked ? invite({ ...setup, rules }, clock, game) : startGame({ ...setup, rules }, game)).catch((error) =>
      setRefusal(messageOf(error)),
    );
  const reseat = (side: Side, seat: Seat) => {
    const other = opponent(side);
    if (seat.player === friend) change(withFriend(side));
    else if (seat.player !== human && setup[other].player === friend)
      change({ [side]: seat, [other]: { player: human, name: "" } });
    else change({ [side]: seat });
    if (!linked) setClock(undefined);
  };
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
          <Button
            look="primary"
            label={linked ? t("page.friend.invite") : t("page.start", { game: gameName(name) })}
            onClick={start}
          />
        </>
      }
    >
      <Cards chosen={name} onChoose={choose} />
      {puzzle && shuffle}
      <div class="pairs">
        {sides.map((side) => (
          <SeatFields key={side} side={side} seat={setup[side]} onChange={(seat) => reseat(side, seat)} />
        ))}
      </div>
      {linked && <ClockFields onChange={setClock} />}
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
