// The status text under the board. A phone has room for one sentence, so it gets the most important.

import type { ComponentChildren } from "preact";
import { splitMoves } from "../api/moves";
import { gameOf, hasFourRows } from "../api/notation";
import type { Game, View } from "../api/types";
import { layout } from "../app/device";
import { cueText, describeEnding, describeWinner, human, nameOf, sentenceAbout } from "../app/names";
import { settings } from "../app/settings";
import { joinSentences, t } from "../app/texts";
import type { Side } from "../board/slots";
import { startOf } from "../learn/RulesDialog";
import { describeMove, type MoveSummary, moveLabel, showsParity } from "../table/boardState";
import { describePlace } from "../table/rounds";
import { pointedPreview } from "../table/Table";
import { Button, Link } from "../ui/Button";
import type { GameController } from "./controller";
import { seatsWhenPlayed } from "./match";
import { Tagline } from "./Tagline";

interface Props {
  controller: GameController;
  game: Game;
  view: View;
}

/** What the player is waiting for, or asked to do. */
function headline({ controller, game, view }: Props): string {
  const [phase, viewedMoveCount] = [controller.phase.value, controller.viewedMoveCount.value];
  const mover = view.turn;
  if (viewedMoveCount !== undefined) return describePlace(splitMoves(game.moves), viewedMoveCount);
  if (controller.hintLine.value) return t("page.hint.line");
  if (controller.boardState.sowing.value) return t("page.sowing");
  if (view.ending) return describeWinner(game, view);
  if (game.live?.waiting) return t("page.friend.invite");
  if (phase === "paused")
    return t("page.chose", { name: nameOf(game, mover), pit: moveLabel(view, controller.chosen.value) });
  if (phase === "thinking") return t("page.thinks", { name: nameOf(game, mover) });
  return sentenceAbout(game, mover, "turn");
}

/** A sentence that answers what the player is doing now, or that matters more than the last move. */
function remark({ controller, game, view }: Props): { text: ComponentChildren; tone?: string } | undefined {
  const { boardState } = controller;
  const phase = controller.phase.value;
  const preview = phase === "ready" && pointedPreview(boardState);
  if (boardState.refusal.value) return { text: boardState.refusal.value.text, tone: "refusal" };
  const premove = controller.turnTimer.premove.value;
  if (premove) return { text: t("page.premove", { pit: moveLabel(view, premove) }), tone: "preview" };
  const hint = controller.hint.value;
  const showMe = hint?.reason && !controller.hintLine.value && (
    <Button label={t("page.hint.show")} onClick={() => controller.showHintLine()} />
  );
  if (hint) return { text: [hint.text, " ", showMe], tone: "advice" };
  if (preview) return { text: preview.text, tone: "preview" };
  if (phase === "paused") return { text: t("page.pause.prompt") };
  if (phase === "over") return { text: describeEnding(game, view) };
  return undefined;
}

function MoveSentence({
  game,
  view,
  summary,
  compact,
}: Omit<Props, "controller"> & { summary: MoveSummary; compact: boolean }) {
  const { side, move, cues } = summary;
  const latest = cues.at(-1)?.kind === "banked" && cues.at(-2)?.kind !== "relay" ? 2 : 1;
  const why = (compact ? cues.slice(-latest) : cues).map((cue) => cueText(game, cue));
  const played = move && !(compact && why.length > 0) && describeMove(view, game, side, move);
  if (!played && why.length === 0) return null;
  return (
    <p class={`told ${side}`} data-cue={cues.at(-1)?.kind}>
      {played} {why.length > 0 && <b>{joinSentences(...why)}</b>}
    </p>
  );
}

export function Status(props: Props) {
  const { controller, game, view } = props;
  const compact = layout.value !== "desktop";
  const recentMoves = (controller.hintLine.value ?? controller).boardState.recentMoves.value;
  const phase = controller.phase.value;
  const currentRemark = remark(props);
  const decided = view.decided && sentenceAbout(game, view.decided, "decided");
  const notStarted =
    recentMoves.length === 0 &&
    !game.live &&
    game[view.turn].player === human &&
    controller.viewedMoveCount.value === undefined;
  const explainsOdd = showsParity(game.rules) && notStarted;
  const forced = phase === "ready" && view.forced;
  const prompt = t(
    view.board[view.turn].reserve
      ? "page.prompt.reserve"
      : hasFourRows(view.board)
        ? "page.prompt.fourRows"
        : "page.prompt",
  );
  const lesson = <Link to={`/learn/${gameOf(game.rules)}`}>{t("page.learnLink")}</Link>;
  const seated = (side: Side) =>
    controller.hintLine.value ? game : seatsWhenPlayed(game, side, controller.viewedMoveCount.value);
  const moveSentence = (summary: MoveSummary, index: number) => {
    const then = seated(summary.side);
    const told = then === game ? summary : { ...summary, cues: [] }; // cues name the players as they sit now
    return <MoveSentence key={index} game={then} view={view} summary={told} compact={compact} />;
  };
  const paragraph = (text: ComponentChildren, tone?: string) => (
    <p class="remark" data-tone={tone}>
      {text}
    </p>
  );
  const resume = (phase === "stuck" || (phase === "paused" && !settings.value.pause)) && (
    <Button
      look="primary"
      label={t(phase === "stuck" ? "page.retry" : "page.continue")}
      onClick={() => controller.skipOrResume()}
    />
  );

  if (compact) {
    const lead = (["paused", "over", "rewound"].includes(phase) || (game.live && recentMoves.length === 0)) &&
      !currentRemark?.tone && <b>{headline(props)}. </b>;
    const opensWithReserve = view.board[view.turn].reserve && !startOf(game);
    const uneventful = recentMoves.at(-1)?.cues.length === 0;
    let sentence: ComponentChildren = recentMoves.slice(-1).map(moveSentence);
    if (currentRemark || lead) sentence = paragraph([lead, currentRemark?.text], currentRemark?.tone);
    else if (explainsOdd) sentence = paragraph(t("page.odd.first"));
    else if (notStarted) sentence = paragraph([(!opensWithReserve && forced) || prompt, " ", lesson]);
    else if (forced)
      sentence = paragraph(
        joinSentences(
          view.last?.move && describeMove(view, seated(view.last.side), view.last.side, view.last.move),
          forced,
        ),
      );
    else if (decided && uneventful && phase === "ready") sentence = paragraph(decided, "decided");
    return <div class="status">{phase === "stuck" ? resume : sentence}</div>;
  }
  const defaultRemark = decided
    ? paragraph(decided, "decided")
    : paragraph(
        controller.boardState.sowing.value
          ? t("page.skip")
          : phase === "ready" && joinSentences(forced, prompt, explainsOdd && t("page.odd")),
      );
  return (
    <div class="status">
      <div class="headline">
        <h2>{headline(props)}</h2>
        {resume}
      </div>
      {currentRemark ? paragraph(currentRemark.text, currentRemark.tone) : defaultRemark}
      <div class="story">
        {notStarted ? (
          <p>
            <Tagline rules={game.rules} /> {lesson}
          </p>
        ) : (
          recentMoves.map(moveSentence)
        )}
      </div>
    </div>
  );
}
