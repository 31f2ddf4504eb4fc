import { Ellipsis, Lightbulb } from "lucide";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { slotOfLetter } from "../api/moves";
import type { Game, View } from "../api/types";
import { isGuest } from "../app/catalogue";
import { layout, roomy } from "../app/device";
import { gameName, soleHumanSide } from "../app/names";
import { messageOfError } from "../app/notices";
import { changeSettings, settings } from "../app/settings";
import { messages, t } from "../app/texts";
import { useTitle } from "../app/title";
import { usePolling } from "../app/usePolling";
import { opponent, type Side } from "../board/slots";
import { RulesDialog, startOf } from "../learn/RulesDialog";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Preference } from "../shell/Preferences";
import { people, setup } from "../shell/scripts";
import { pitsPerSide } from "../table/boardState";
import { PlayerBadge } from "../table/PlayerBadge";
import { Table } from "../table/Table";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Actions, PlayAids, QuickActions, ResignDialog } from "./Actions";
import { GameController } from "./controller";
import { GameTitle } from "./GameTitle";
import { HintSteps } from "./HintSteps";
import { useGameInput } from "./input";
import { GameStepper, MoveList } from "./MoveList";
import { firstPlayersSide } from "./match";
import { inviting, resumeOrStart } from "./newGame";
import { QuickBar, useQuickControls } from "./QuickBar";
import { Result } from "./Result";
import { Status } from "./Status";

function Thinking({ controller }: { controller: GameController }) {
  return <progress aria-label={t("page.thinking")} value={controller.progress.value} />;
}

function GameTable({ controller, game, view }: { controller: GameController; game: Game; view: View }) {
  const [dialog, setDialog] = useState<"setup" | "rules" | "more">();
  const close = () => {
    setDialog(undefined);
    inviting.value = false;
  };
  useEffect(() => setDialog(undefined), [game.id]);
  useTitle(gameName(game.rules));
  // In this order, N, + and − act during a sowing, which any other key only skips.
  const quickControls = useQuickControls(controller, game);
  useGameInput(controller, game);

  const hintLine = controller.hintLine.value;
  const { boardState } = hintLine ?? controller;
  const phase = controller.phase.value;
  const hinted = hintLine ? undefined : controller.hint.value?.move;
  const liveUpdate = controller.liveUpdate.value;
  const live = liveUpdate?.game.live;
  const isDesktop = layout.value === "desktop";
  const ownSide = soleHumanSide(game) ?? firstPlayersSide(game);
  const near = settings.value.turned ? opponent(ownSide) : ownSide;
  const playerBadge = (side: Side) => (
    <PlayerBadge
      boardState={boardState}
      seats={game}
      side={side}
      edge={side === near ? "near" : "far"}
      spectating={hintLine !== undefined || controller.viewedMoveCount.value !== undefined}
    >
      {liveUpdate
        ? people.render(({ ClockAndPresence }) => (
            <ClockAndPresence liveUpdate={liveUpdate} side={side} viewedMoveCount={controller.viewedMoveCount.value} />
          ))
        : phase === "thinking" && view.turn === side && <Thinking controller={controller} />}
    </PlayerBadge>
  );
  const hintSteps = hintLine && <HintSteps line={hintLine} onLeave={() => controller.leaveHintLine()} />;
  const { MatchGames, MatchScore, SwapQuestion } = ((game.match || game.swap) && setup.loaded) || {};
  const matchGames = game.match && MatchGames && <MatchGames game={game} match={game.match} />;
  const asksToSwap = game.swap?.open && phase === "ready" && !controller.hint.value && !boardState.refusal.value;
  const heading = (
    <>
      <GameTitle
        rules={game.rules}
        purpose={t(isGuest() ? "page.rules" : "page.chooseGame")}
        onChoose={() => setDialog(isGuest() ? "rules" : "setup")}
        onRules={() => setDialog("rules")}
      />
      {live
        ? people.render(({ FriendBar }) => (
            <FriendBar
              key={game.id}
              controller={controller}
              update={liveUpdate}
              live={live}
              onNew={() => setDialog("setup")}
            />
          ))
        : isDesktop && <QuickBar controls={quickControls} />}
      {game.match && MatchScore && <MatchScore game={game} match={game.match} />}
    </>
  );

  return (
    <main class="table play" data-phase={phase} data-live={Boolean(live)}>
      {!isDesktop && heading}
      {layout.value === "upright" && roomy.value && !live && (
        <div class="quick-row">
          <QuickBar controls={quickControls} />
          <Preference name="pause" />
        </div>
      )}
      <div class="arena">
        {playerBadge(opponent(near))}
        <Table
          key={hintLine}
          boardState={boardState}
          view={boardState.view.value ?? view}
          seats={game}
          near={near}
          open={phase === "ready" && !hintLine}
          hideCoach={Boolean(live)}
          chosen={controller.chosen.value || controller.turnTimer.premove.value || hinted}
          badges={
            hinted
              ? [{ slot: slotOfLetter(pitsPerSide(view), hinted), kind: "hint", content: <Icon shape={Lightbulb} /> }]
              : undefined
          }
          onPick={(move) => controller.pick(move)}
          onTap={() => controller.skipOrResume()}
        >
          {phase === "over" && (
            <Result key={`${game.id} ${live ? "" : game.revision}`} controller={controller} game={game} />
          )}
        </Table>
        {playerBadge(near)}
        {asksToSwap && SwapQuestion ? (
          <SwapQuestion controller={controller} game={game} />
        ) : (
          <Status controller={controller} game={game} view={view} />
        )}
      </div>
      {isDesktop ? (
        <div class="panel">
          {heading}
          {matchGames}
          <MoveList controller={controller} game={game} />
          {hintSteps ?? <GameStepper controller={controller} game={game} />}
          <Actions controller={controller} game={game} />
          {!live && <PlayAids />}
        </div>
      ) : hintSteps ? (
        <div class="tools">{hintSteps}</div>
      ) : (
        <div class="tools">
          {controller.viewedMoveCount.value === undefined ? (
            <QuickActions controller={controller} game={game} />
          ) : (
            <GameStepper controller={controller} game={game} />
          )}
          {controller.viewedMoveCount.value === undefined && (
            <Button look="icon" icon={Ellipsis} label={t("page.more")} onClick={() => setDialog("more")} />
          )}
        </div>
      )}
      {(dialog === "setup" || inviting.value) &&
        setup.render(({ SetupDialog }) => <SetupDialog game={game} onClose={close} />)}
      {dialog === "rules" && (
        <RulesDialog rules={game.rules} start={startOf(game)} offerLesson={!live} onClose={close} />
      )}
      {controller.resigning.value && <ResignDialog controller={controller} game={game} />}
      {dialog === "more" && (
        <Dialog title={t("page.more")} onClose={close}>
          {!live && <QuickBar controls={quickControls} />}
          {matchGames}
          <MoveList controller={controller} game={game} onDone={close} />
          <Actions controller={controller} game={game} onDone={close} />
          {!live && <PlayAids />}
        </Dialog>
      )}
    </main>
  );
}

/** The game with an id; with none, the game to come back to. */
export function PlayScreen({ id }: { id: string }) {
  const controller = useMemo(() => new GameController(), []);
  useEffect(() => () => controller.close(), []);
  usePolling(() => controller.refresh());
  useEffect(() => {
    if (id) controller.open(id);
    else resumeOrStart().catch((error) => (controller.errorMessage.value = messageOfError(error)));
  }, [id, messages.value.language]);

  const [game, view] = [controller.game.value, controller.boardState.view.value];
  // A board that was turned is turned for that game only.
  useLayoutEffect(() => {
    if (game && game.id !== settings.peek().lastGame) changeSettings({ lastGame: game.id, turned: false });
  }, [game?.id]);

  if (controller.errorMessage.value) return <ErrorScreen message={controller.errorMessage.value} />;
  if (!game || !view) return null;
  const table = <GameTable controller={controller} game={game} view={view} />;
  return game.live ? people.render(() => table) : table;
}
