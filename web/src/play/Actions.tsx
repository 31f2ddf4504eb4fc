import { ArrowLeftRight, Flag, Handshake, type IconNode, Redo2, RefreshCw, Undo2 } from "lucide";
import type { Game } from "../api/types";
import { isWatched } from "../app/names";
import { report } from "../app/notices";
import { settings, toggle } from "../app/settings";
import { type Key, t } from "../app/texts";
import { Preference } from "../shell/Preferences";
import { CoachLegend } from "../table/coach";
import { Button } from "../ui/Button";
import type { Match } from "./match";
import { rematch } from "./starting";

export interface GameProps {
  match: Match;
  game: Game;
  /** Called after any choice, to close the dialog that offered it. */
  onDone?(): void;
}

export function History({ match, game, onDone, look }: GameProps & { look: "icon" | "tile" }) {
  const travel = (way: "undo" | "redo") => () => {
    onDone?.();
    match[way]();
  };
  return (
    <>
      <Button look={look} icon={Undo2} label={t("page.undo")} disabled={!game.canUndo} onClick={travel("undo")} />
      <Button look={look} icon={Redo2} label={t("page.redo")} disabled={!game.canRedo} onClick={travel("redo")} />
    </>
  );
}

export function Actions(props: GameProps) {
  const { match, game, onDone } = props;
  const over = game.view.ending !== "";
  const tile = (label: Key, icon: IconNode, act: () => void, disabled = false) => {
    const choose = () => {
      onDone?.();
      act();
    };
    return <Button look="tile" icon={icon} label={t(label)} disabled={disabled} onClick={choose} />;
  };
  return (
    <div class="actions">
      <History {...props} look="tile" />
      {tile("page.turnBoard", RefreshCw, () => toggle("turned"))}
      {tile("page.resign", Flag, () => match.resign(), over || isWatched(game))}
      {tile("page.agree", Handshake, () => match.agree(), over)}
      {tile("page.rematch", ArrowLeftRight, () => rematch(game).catch(report))}
    </div>
  );
}

export const Aids = () => (
  <div class="aids">
    <Preference name="coach" />
    {settings.value.coach && <CoachLegend />}
    <Preference name="pause" />
  </div>
);
