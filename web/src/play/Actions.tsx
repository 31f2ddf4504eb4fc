import {
  ArrowLeftRight,
  ChartSpline,
  CircleX,
  Equal,
  Flag,
  Handshake,
  Lightbulb,
  Microscope,
  Redo2,
  RefreshCw,
  SkipForward,
  Undo2,
} from "lucide";
import { joinMoves, splitMoves } from "../api/moves";
import type { Game } from "../api/types";
import { isFourRows } from "../app/catalogue";
import { isComputerOnly, nameOf, soleHumanSide } from "../app/names";
import { showError } from "../app/notices";
import { addressOf, navigate } from "../app/router";
import { settings, toggle } from "../app/settings";
import { t } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { act } from "../friends/liveActions";
import { Preference } from "../shell/Preferences";
import { CoachLegend } from "../table/coach";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { repeats, Tiles, tile } from "../ui/Tiles";
import type { GameController } from "./controller";
import { rematch } from "./newGame";

export interface GameProps {
  controller: GameController;
  game: Game;
  /** Called after any choice, to close the dialog that offered it. */
  onDone?(): void;
}

const isPlaying = ({ live, view }: Game) => Boolean(live?.you) && !live?.waiting && !view.ending;

/** Offers a friend a rematch, or goes to the one that has begun. */
export const offerRematch = (controller: GameController, { live }: Game) =>
  live?.rematch ? navigate(`/game/${live.rematch}`) : act(controller, "rematch");

export const canRematch = ({ live, view, match }: Game) =>
  Boolean(
    (match ?? view).winner &&
      !match?.next &&
      live &&
      !live.event &&
      (live.rematch || (live.you && !live.south.deleted && !live.north.deleted)),
  );

const reviewTile = ({ id, moves }: Game) =>
  tile("page.review", ChartSpline, () => navigate(`/review/${id}`), moves === "");

/** Whether the person can go from this game to the next of its match. */
export const hasNextGame = ({ match, live }: Game) => Boolean(match?.next || (match?.canContinue && live?.you !== ""));

/** It is for when the result's card has been closed. */
const nextGameTile = ({ controller, game }: GameProps) =>
  game.match !== undefined &&
  hasNextGame(game) &&
  (!game.match.winner || Boolean(game.match.next)) &&
  tile(`page.match.next.${game.match.kind}`, SkipForward, () => controller.nextGame(game));

const onlineActions = ({ controller, game }: GameProps) =>
  game.view.ending
    ? [
        nextGameTile({ controller, game }) ||
          tile("page.rematch", ArrowLeftRight, () => offerRematch(controller, game), !canRematch(game)),
        reviewTile(game),
      ]
    : [
        tile("page.offer.takeback", Undo2, () => act(controller, "takeback"), !game.canUndo),
        tile("page.offer.draw", Equal, () => act(controller, "draw"), !isPlaying(game)),
        game.live?.canAbort
          ? tile("page.abort", CircleX, () => act(controller, "abort"))
          : tile("page.resign", Flag, () => controller.resign(), !isPlaying(game)),
      ];

/** The actions that are always visible, even on a phone. */
const primaryActions = (props: GameProps) => (props.game.live ? onlineActions(props) : localActions(props));

const localActions = ({ controller, game }: GameProps) => [
  tile("page.undo", Undo2, () => controller.undo(), !game.canUndo),
  nextGameTile({ controller, game }) || tile("page.redo", Redo2, () => controller.redo(), !game.canRedo),
  game.view.ending
    ? reviewTile(game)
    : tile("page.hint", Lightbulb, () => controller.askForHint(), controller.phase.value !== "ready"),
];

export const QuickActions = (props: GameProps) =>
  primaryActions(props).map(({ label, icon, disabled, act }) => (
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
  const { controller, game, onDone } = props;
  const over = game.view.ending !== "";
  const analyse = () => {
    const shown = controller.viewedMoveCount.peek();
    navigate(
      addressOf(`/analysis/${game.id}`, {
        at: shown === undefined ? undefined : joinMoves(splitMoves(game.moves).slice(0, shown)),
      }),
    );
  };
  const { live } = game;
  const tiles = [
    ...primaryActions(props),
    tile("page.turnBoard", RefreshCw, () => toggle("turned")),
    !live && tile("page.resign", Flag, () => controller.resign(), over || isComputerOnly(game)),
    // A four-row game has no seeds to share out, so stopping it is a draw, which friends can offer already.
    !(live && isFourRows(game.rules)) &&
      tile(
        isFourRows(game.rules) ? "page.offer.draw" : "page.agree",
        Handshake,
        () => (live ? act(controller, "agree") : controller.agree()),
        live ? !isPlaying(game) : over,
      ),
    !live && tile("page.rematch", ArrowLeftRight, () => rematch(game).catch(showError)),
    tile("page.analyse", Microscope, analyse, live && !over),
  ].filter((offered) => offered !== false);
  return <Tiles tiles={tiles} onDone={onDone} />;
}

export function ResignDialog({ controller, game }: GameProps) {
  const you = soleHumanSide(game);
  const choice = (side: Side) => (
    <Button
      key={side}
      label={t("page.resigns", { name: nameOf(game, side) })}
      onClick={() => controller.resign(side)}
    />
  );
  return (
    <Dialog
      title={t(you ? "page.friend.resign" : "page.resign.who")}
      onClose={() => (controller.resigning.value = false)}
    >
      {game.match?.kind === "rounds" && <p>{t("page.match.resign")}</p>}
      <div class="downloads">
        {you ? (
          <Button look="danger" label={t("page.resign")} onClick={() => controller.resign(you)} />
        ) : (
          sides.map(choice)
        )}
      </div>
    </Dialog>
  );
}

export const PlayAids = () => (
  <div class="aids">
    <Preference name="coach" />
    {settings.value.coach && <CoachLegend />}
    <Preference name="pause" />
  </div>
);
