import { Ellipsis, Lightbulb } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { slotOfLetter } from "../api/moves";
import type { Game, View } from "../api/types";
import { isGuest } from "../app/catalogue";
import { layout } from "../app/device";
import { useHeartbeat } from "../app/heartbeat";
import { gameName, soleHuman } from "../app/names";
import { messageOf } from "../app/notices";
import { changeSettings, settings } from "../app/settings";
import { messages, t } from "../app/texts";
import { useTitle } from "../app/title";
import { opponent, type Side } from "../board/slots";
import { Attendance } from "../friends/Clock";
import { FriendBar } from "../friends/FriendBar";
import { RulesDialog, startOf } from "../learn/RulesDialog";
import { DeadEnd } from "../shell/DeadEnd";
import { Plate } from "../table/Plate";
import { pitsIn } from "../table/scene";
import { Table } from "../table/Table";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Actions, Aids, QuickActions, ResignDialog } from "./Actions";
import { GameTitle } from "./GameTitle";
import { useGameInput } from "./input";
import { GameStepper, MoveList } from "./MoveList";
import { Match } from "./match";
import { QuickBar } from "./QuickBar";
import { Result } from "./Result";
import { SetupDialog } from "./SetupDialog";
import { Status } from "./Status";
import { inviting, resumeOrStart } from "./starting";

function Thinking({ match }: { match: Match }) {
  return <progress aria-label={t("page.thinking")} value={match.progress.value} />;
}

function GameTable({ match, game, view }: { match: Match; game: Game; view: View }) {
  const [dialog, setDialog] = useState<"setup" | "rules" | "more">();
  const close = () => {
    setDialog(undefined);
    inviting.value = false;
  };
  useEffect(() => setDialog(undefined), [game.id]);
  useTitle(gameName(game.rules));
  useGameInput(match, game);

  const { scene } = match;
  const phase = match.phase.value;
  const hinted = match.hint.value?.move;
  const news = match.news.value;
  const live = news?.game.live;
  const roomy = layout.value === "desktop";
  const home = soleHuman(game) ?? "south";
  const near = settings.value.turned ? opponent(home) : home;
  const plate = (side: Side) => (
    <Plate
      scene={scene}
      seats={game}
      side={side}
      edge={side === near ? "near" : "far"}
      impersonal={match.rewound.value !== undefined}
    >
      {news ? (
        <Attendance news={news} side={side} />
      ) : (
        phase === "thinking" && view.turn === side && <Thinking match={match} />
      )}
    </Plate>
  );
  const heading = (
    <>
      <GameTitle
        rules={game.rules}
        purpose={t(isGuest() ? "page.rules" : "page.chooseGame")}
        onChoose={() => setDialog(isGuest() ? "rules" : "setup")}
        onRules={() => setDialog("rules")}
      />
      {live ? (
        <FriendBar match={match} game={news.game} live={live} onNew={() => setDialog("setup")} />
      ) : (
        <QuickBar match={match} game={game} />
      )}
    </>
  );

  return (
    <main class="table play" data-phase={phase} data-live={Boolean(live)}>
      {!roomy && heading}
      <div class="arena">
        {plate(opponent(near))}
        <Table
          scene={scene}
          view={view}
          seats={game}
          near={near}
          open={phase === "ready"}
          unaided={Boolean(live)}
          chosen={match.chosen.value || hinted}
          badges={
            hinted
              ? [{ slot: slotOfLetter(pitsIn(view), hinted), kind: "hint", content: <Icon shape={Lightbulb} /> }]
              : undefined
          }
          onPick={(move) => match.pick(move)}
          onTap={() => match.proceed()}
        >
          {phase === "over" && <Result key={`${game.id} ${live ? "" : game.revision}`} match={match} game={game} />}
        </Table>
        {plate(near)}
        <Status match={match} game={game} view={view} />
      </div>
      {roomy ? (
        <div class="panel">
          {heading}
          <MoveList match={match} game={game} />
          <GameStepper match={match} game={game} />
          <Actions match={match} game={game} />
          {!live && <Aids />}
        </div>
      ) : (
        <div class="tools">
          {match.rewound.value === undefined ? (
            <QuickActions match={match} game={game} />
          ) : (
            <GameStepper match={match} game={game} />
          )}
          {match.rewound.value === undefined && (
            <Button look="icon" icon={Ellipsis} label={t("page.more")} onClick={() => setDialog("more")} />
          )}
        </div>
      )}
      {(dialog === "setup" || inviting.value) && <SetupDialog game={game} onClose={close} />}
      {dialog === "rules" && (
        <RulesDialog rules={game.rules} start={startOf(game)} offerLesson={!live} onClose={close} />
      )}
      {match.resigning.value && <ResignDialog match={match} game={game} />}
      {dialog === "more" && (
        <Dialog title={t("page.more")} onClose={close}>
          <Actions match={match} game={game} onDone={close} />
          {!live && <Aids />}
          <MoveList match={match} game={game} onDone={close} />
        </Dialog>
      )}
    </main>
  );
}

/** The game with an id; with none, the game to come back to. */
export function PlayScreen({ id }: { id: string }) {
  const match = useMemo(() => new Match(), []);
  useEffect(() => () => match.close(), []);
  useHeartbeat(() => match.refresh());
  useEffect(() => {
    if (id) match.open(id);
    else resumeOrStart().catch((error) => (match.fault.value = messageOf(error)));
  }, [id, messages.value.language]);

  const [game, view] = [match.game.value, match.scene.view.value];
  useEffect(() => {
    if (game && game.id !== settings.peek().lastGame) changeSettings({ lastGame: game.id });
  }, [game?.id]);

  if (match.fault.value) return <DeadEnd message={match.fault.value} />;
  return game && view ? <GameTable match={match} game={game} view={view} /> : null;
}
