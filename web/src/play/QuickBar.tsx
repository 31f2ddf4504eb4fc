import { Minus, Plus } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../api/types";
import { catalogue, effectiveOptions, isFourRows, levelAfter } from "../app/catalogue";
import { human, playerName } from "../app/names";
import { showError } from "../app/notices";
import { changeSettings, settings } from "../app/settings";
import { t } from "../app/texts";
import { useKeys } from "../table/keys";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import type { GameController } from "./controller";
import { nextGameChoices, seatsAfter, setupLike, startGame } from "./newGame";

const group = (label: string, levels: string[]) => (
  <optgroup label={label}>
    {levels.map((level) => (
      <option key={level} value={level}>
        {playerName(level)}
      </option>
    ))}
  </optgroup>
);

/** New, the seeds a pit and the computer's level, with their keys, which work even while their bar is out of view. */
export function useQuickControls(controller: GameController, game: Game) {
  const side = game.north.player === human ? "south" : "north";
  const seeds = isFourRows(game.rules)
    ? undefined
    : (nextGameChoices.value.seeds ?? effectiveOptions(game.rules).seeds ?? "");
  const starting = useRef(false);
  // A newly chosen level is shown before it is saved. After the game has ended, it applies to the next game.
  const settled = controller.phase.value !== "busy" && !game.view.ending;
  useLayoutEffect(() => {
    if (settled) nextGameChoices.value = { seeds: nextGameChoices.peek().seeds };
  }, [settled]);
  const { south, north } = seatsAfter(game);
  const seats = { south, north };
  const seat = seats[side];

  const start = async (event: Event) => {
    event.preventDefault();
    if (starting.current) return;
    starting.current = true;
    await startGame(setupLike(game, seats), game, seeds).catch(showError);
    starting.current = false;
  };
  const person = seat.player === human;
  const choose = (player: string) => {
    const next = { ...seat, player };
    nextGameChoices.value = { ...nextGameChoices.peek(), game: game.id, seats: { ...seats, [side]: next } };
    controller.seat(side, next);
    changeSettings({ setup: { ...settings.peek().setup, ...seats, [side]: next }, opponentChosen: true });
  };
  const levelAt = (steps: number) => (person ? undefined : levelAfter(seat.player, steps));
  const shift = (steps: number) => {
    const player = levelAt(steps);
    if (player) choose(player);
  };
  useKeys((key, event) => {
    const steps = { "+": 1, "=": 1, "-": -1, "−": -1 }[key];
    if (game.live || !settings.peek().shortcuts || !(steps || key === "n")) return false;
    if (steps) shift(steps);
    else if (!event.repeat) void start(event);
    return true;
  });
  return { seeds, seat, person, start, choose, levelAt, shift };
}

export function QuickBar({ controls }: { controls: ReturnType<typeof useQuickControls> }) {
  const { seeds, seat, person, start, choose, levelAt, shift } = controls;
  const step = (steps: number, label: string) => (
    <Button
      look="icon"
      repeats
      icon={steps > 0 ? Plus : Minus}
      label={label}
      disabled={!levelAt(steps)}
      onClick={() => shift(steps)}
    />
  );
  return (
    <form class="quick" onSubmit={start}>
      <button type="submit" class="button is-primary" title={t("page.newGame")}>
        {t("page.new")}
      </button>
      {seeds !== undefined && (
        <TextField
          label={t("page.seedsField")}
          numeric
          value={seeds}
          onChange={(seeds) => (nextGameChoices.value = { ...nextGameChoices.peek(), seeds })}
        />
      )}
      <fieldset class="field level">
        <legend>{t("page.level")}</legend>
        <div>
          {step(-1, t("page.weaker"))}
          <select
            aria-label={t("page.level")}
            value={seat.player}
            disabled={person}
            onChange={(event) => choose(event.currentTarget.value)}
          >
            {person ? (
              <option value={human}>–</option>
            ) : (
              <>
                {group(t("page.opponent.bots"), catalogue.value.bots)}
                {group(t("page.opponent.levels"), catalogue.value.levels)}
              </>
            )}
          </select>
          {step(1, t("page.stronger"))}
        </div>
      </fieldset>
    </form>
  );
}
