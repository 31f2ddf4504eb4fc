import { Minus, Plus } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game, Seat } from "../api/types";
import { catalogue, levelAfter, optionsInForce } from "../app/catalogue";
import { human, playerName } from "../app/names";
import { report } from "../app/notices";
import { changeSettings, settings } from "../app/settings";
import { t } from "../app/texts";
import { useKeys } from "../table/keys";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import type { Match } from "./match";
import { setupLike, startGame } from "./starting";

/** The controls that are always in view: New, the seeds a pit and the computer's level. */
export function QuickBar({ match, game }: { match: Match; game: Game }) {
  const side = game.north.player === human ? "south" : "north";
  const [seeds, setSeeds] = useState("");
  // The level runs ahead of the game's, which follows when it is saved. After the end it is the next game's.
  const [wanted, setWanted] = useState<Seat>();
  const starting = useRef(false);
  const settled = match.phase.value !== "busy" && !game.view.ending;
  useLayoutEffect(() => setSeeds(optionsInForce(game.rules).seeds ?? ""), [game.id]);
  useLayoutEffect(() => setWanted(undefined), [game.id]);
  useLayoutEffect(() => {
    if (settled) setWanted(undefined);
  }, [settled]);
  const seat = wanted ?? game[side];
  const seats = { south: game.south, north: game.north, [side]: seat };

  const start = async (event: Event) => {
    event.preventDefault();
    if (starting.current) return;
    starting.current = true;
    await startGame(setupLike(game, seats), game, seeds).catch(report);
    starting.current = false;
  };
  useKeys((key, event) => {
    const meant = key === "n" && settings.peek().shortcuts && !event.repeat;
    if (meant) void start(event);
    return meant;
  });
  const person = seat.player === human;
  const choose = (player: string) => {
    const next = { ...seat, player };
    setWanted(next);
    match.seat(side, next);
    changeSettings({ setup: { ...settings.peek().setup, ...seats, [side]: next } });
  };
  const step = (steps: number, label: string) => {
    const player = person ? undefined : levelAfter(seat.player, steps);
    const icon = steps > 0 ? Plus : Minus;
    return <Button look="icon" icon={icon} label={label} disabled={!player} onClick={() => player && choose(player)} />;
  };

  return (
    <form class="quick" onSubmit={start}>
      <button type="submit" class="button is-primary" title={t("page.newGame")}>
        {t("page.new")}
      </button>
      <TextField label={t("page.seedsField")} numeric value={seeds} onChange={setSeeds} />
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
