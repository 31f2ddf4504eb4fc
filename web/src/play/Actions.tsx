import {
  ArrowLeftRight,
  ChartSpline,
  Equal,
  Flag,
  Handshake,
  Lightbulb,
  Microscope,
  Redo2,
  RefreshCw,
  Undo2,
} from "lucide";
import { joinMoves, splitMoves } from "../api/moves";
import type { Game } from "../api/types";
import { isWatched, nameOf } from "../app/names";
import { report } from "../app/notices";
import { addressOf, navigate } from "../app/router";
import { settings, toggle } from "../app/settings";
import { t } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { Preference } from "../shell/Preferences";
import { CoachLegend } from "../table/coach";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { repeats, Tiles, tile } from "../ui/Tiles";
import type { Match } from "./match";
import { rematch } from "./starting";

export interface GameProps {
  match: Match;
  game: Game;
  /** Called after any choice, to close the dialog that offered it. */
  onDone?(): void;
}

const isPlaying = ({ live, view }: Game) => Boolean(live?.you) && !live?.waiting && !view.ending;

/** Offers a friend a rematch, or goes to the one that has begun. */
export const meetAgain = (match: Match, { live }: Game) =>
  live?.rematch ? navigate(`/game/${live.rematch}`) : match.offer("rematch");

export const canMeetAgain = ({ live, view }: Game) => Boolean(view.ending && (live?.you || live?.rematch));

const reviewTile = ({ id, moves }: Game) =>
  tile("page.review", ChartSpline, () => navigate(`/review/${id}`), moves === "");

const betweenFriends = ({ match, game }: GameProps) =>
  game.view.ending
    ? [tile("page.rematch", ArrowLeftRight, () => meetAgain(match, game), !canMeetAgain(game)), reviewTile(game)]
    : [
        tile("page.offer.takeback", Undo2, () => match.offer("takeback"), !game.canUndo),
        tile("page.offer.draw", Equal, () => match.offer("draw"), !isPlaying(game)),
        tile("page.resign", Flag, () => match.resign(), !isPlaying(game)),
      ];

/** The actions that are in view on a phone too. */
const foremost = (props: GameProps) => (props.game.live ? betweenFriends(props) : atOneDevice(props));

const atOneDevice = ({ match, game }: GameProps) => [
  tile("page.undo", Undo2, () => match.undo(), !game.canUndo),
  tile("page.redo", Redo2, () => match.redo(), !game.canRedo),
  game.view.ending
    ? reviewTile(game)
    : tile("page.hint", Lightbulb, () => match.askForHint(), match.phase.value !== "ready"),
];

export const QuickActions = (props: GameProps) =>
  foremost(props).map(({ label, icon, disabled, act }) => (
    <Button
      key={label}
      look="icon"
      repeats={repeats(label)}
      icon={icon}
      label={t(label)}
      disabled={disabled}
      onClick={act}
    />
  ));

export function Actions(props: GameProps) {
  const { match, game, onDone } = props;
  const over = game.view.ending !== "";
  const analyse = () => {
    const shown = match.rewound.peek();
    navigate(
      addressOf(`/analysis/${game.id}`, {
        at: shown === undefined ? undefined : joinMoves(splitMoves(game.moves).slice(0, shown)),
      }),
    );
  };
  const { live } = game;
  const tiles = [
    ...foremost(props),
    tile("page.turnBoard", RefreshCw, () => toggle("turned")),
    !live && tile("page.resign", Flag, () => match.resign(), over || isWatched(game)),
    tile("page.agree", Handshake, () => match.agree(), live ? !isPlaying(game) : over),
    !live && tile("page.rematch", ArrowLeftRight, () => rematch(game).catch(report)),
    tile("page.analyse", Microscope, analyse, live && !over),
  ].filter((offered) => offered !== false);
  return <Tiles tiles={tiles} onDone={onDone} />;
}

export function ResignDialog({ match, game }: GameProps) {
  const you = game.live?.you;
  const choice = (side: Side) => (
    <Button key={side} label={t("page.resigns", { name: nameOf(game, side) })} onClick={() => match.resign(side)} />
  );
  return (
    <Dialog title={t(you ? "page.friend.resign" : "page.resign.who")} onClose={() => (match.resigning.value = false)}>
      <div class="downloads">
        {you ? <Button look="danger" label={t("page.resign")} onClick={() => match.resign(you)} /> : sides.map(choice)}
      </div>
    </Dialog>
  );
}

export const Aids = () => (
  <div class="aids">
    <Preference name="coach" />
    {settings.value.coach && <CoachLegend />}
    <Preference name="pause" />
  </div>
);
