import { Minus, Plus } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../api/types";
import { catalogue, levelAfter, optionsInForce } from "../app/catalogue";
import { human, playerName } from "../app/names";
import { report } from "../app/notices";
import { changeSettings, settings } from "../app/settings";
import { t } from "../app/texts";
import { useKeys } from "../table/keys";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import type { Match } from "./match";
import { seatsAfter, setupLike, startGame, wishes } from "./starting";

/** The controls that are always in view: New, the seeds a pit and the computer's level. */
export function QuickBar({ match, game }: { match: Match; game: Game }) {
  const side = game.north.player === human ? "south" : "north";
  const seeds = wishes.value.seeds ?? optionsInForce(game.rules).seeds ?? "";
  const starting = useRef(false);
  // The level runs ahead of the game's, which follows when it is saved. After the end it is the next game's.
  const settled = match.phase.value !== "busy" && !game.view.ending;
  useLayoutEffect(() => {
    if (settled) wishes.value = { seeds: wishes.peek().seeds };
  }, [settled]);
  const { south, north } = seatsAfter(game);
  const seats = { south, north };
  const seat = seats[side];

  const start = async (event: Event) => {
    event.preventDefault();
    if (starting.current) return;
    starting.current = true;
    await startGame(setupLike(game, seats), game, seeds).catch(report);
    starting.current = false;
  };
  const person = seat.player === human;
  const choose = (player: string) => {
    const next = { ...seat, player };
    wishes.value = { ...wishes.peek(), game: game.id, seats: { ...seats, [side]: next } };
    match.seat(side, next);
    changeSettings({ setup: { ...settings.peek().setup, ...seats, [side]: next } });
  };
  const levelAt = (steps: number) => (person ? undefined : levelAfter(seat.player, steps));
  const shift = (steps: number) => {
    const player = levelAt(steps);
    if (player) choose(player);
  };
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
  useKeys((key, event) => {
    const steps = { "+": 1, "=": 1, "-": -1, "−": -1 }[key];
    if (!settings.peek().shortcuts || !(steps || key === "n")) return false;
    if (steps) shift(steps);
    else if (!event.repeat) void start(event);
    return true;
  });

  return (
    <form class="quick" onSubmit={start}>
      <button type="submit" class="button is-primary" title={t("page.newGame")}>
        {t("page.new")}
      </button>
      <TextField
        label={t("page.seedsField")}
        numeric
        value={seeds}
        onChange={(seeds) => (wishes.value = { ...wishes.peek(), seeds })}
      />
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
              catalogue.value.levels.map((level) => (
                <option key={level} value={level}>
                  {playerName(level)}
                </option>
              ))
            )}
          </select>
          {step(1, t("page.stronger"))}
        </div>
      </fieldset>
    </form>
  );
}
