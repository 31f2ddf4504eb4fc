import { ArrowLeft, BookOpen, Check, Eye, Lightbulb, Microscope, Share2, SkipForward } from "lucide";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { gameOf } from "../api/notation";
import type { Puzzle } from "../api/puzzles";
import { isGuest } from "../app/catalogue";
import { layout } from "../app/device";
import { gameName } from "../app/names";
import { announce } from "../app/notices";
import { addressOf, linkTo, navigate, query } from "../app/router";
import { joinSentences, t, textFor } from "../app/texts";
import { useTitle } from "../app/title";
import { opponent } from "../board/slots";
import { RulesDialog } from "../learn/RulesDialog";
import { signed } from "../study/values";
import { focusBoard, shortcut, useKeys } from "../table/keys";
import { PlayerBadge } from "../table/PlayerBadge";
import { pointedPreview, Table } from "../table/Table";
import { Button, Link } from "../ui/Button";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Tiles, tile } from "../ui/Tiles";
import { setAddress, setInAddress } from "./addresses";
import { PuzzleAttempt } from "./attempt";
import { describeThemesAndRating, pitLabel, solutionOf, taskOf, themeName } from "./labels";

/** What the puzzle is part of, and the addresses of that and of what follows it there. */
function contextOf({ rules, position }: Puzzle) {
  const set = setInAddress();
  const place = set.positions.indexOf(position);
  if (place >= 0) {
    const following = set.positions[place + 1];
    const name = `${set.title || t("page.puzzles.set")} · ${place + 1}/${set.positions.length}`;
    return { name, back: setAddress("/set", set), next: setAddress(following ? "/puzzle" : "/set", set, following) };
  }
  const [given, theme] = [query().get("mode") ?? "", query().get("theme") ?? undefined];
  const mode = ["theme", "again", "own"].includes(given) ? given : "run";
  const listedRules = mode === "again" || mode === "own" ? gameOf(rules) : rules;
  const name =
    mode === "theme" && theme
      ? themeName(theme)
      : given === mode || given === "daily"
        ? textFor(`page.puzzles.${given}`)
        : t("page.puzzle");
  return {
    name,
    back: addressOf("/puzzles", { rules: listedRules }),
    next: addressOf("/puzzle", { rules: listedRules, mode, theme, after: position }),
  };
}

/** Leads from a mistake to the game in which it was made. */
function GameLink() {
  const game = query().get("game");
  return game ? <Link to={`/analysis/${encodeURIComponent(game)}`}>{t("page.puzzle.game")}</Link> : null;
}

function Feedback({ attempt, onNext }: { attempt: PuzzleAttempt; onNext(): void }) {
  const { boardState, puzzle, over } = attempt;
  const [phase, cost, rated] = [attempt.phase.value, attempt.cost.value, attempt.rated.value];
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (over || phase === "refuted") box.current?.querySelector("button")?.focus();
  }, [phase]);
  const ratingText = joinSentences(
    rated?.change ? t("page.puzzle.rated", { rating: rated.rating, change: signed(rated.change) }) : false,
    (rated || attempt.resumed) && attempt.failed && !isGuest() && t("page.puzzle.returns"),
  );
  useEffect(() => {
    if (over && ratingText) announce(ratingText);
  }, [over, ratingText]);
  const retry = () => {
    attempt.showPuzzle();
    focusBoard();
  };
  if (cost)
    return (
      <div ref={box} class="teaching" data-wrong>
        <h2>{t("page.puzzle.wrong")}</h2>
        <p class="task">{`${cost} ${t("page.puzzle.watch")}`}</p>
        <Button look="primary" label={t("page.retry")} onClick={retry} />
      </div>
    );
  if (over)
    return (
      <div ref={box} class="teaching" data-solved={phase === "solved"}>
        <h2>
          {phase === "solved" && <Icon shape={Check} />}
          {t(phase === "solved" ? "page.puzzle.solved" : "page.puzzle.solution")}
        </h2>
        <p class="task">
          <b>{solutionOf(puzzle)}</b>
          {` · ${describeThemesAndRating(puzzle)}. `}
          {ratingText}
        </p>
        {layout.value !== "desktop" && <GameLink />}
        <Button look="primary" label={t("page.puzzle.next")} onClick={onNext} />
      </div>
    );
  const [played, hinted] = [query().get("played") ?? "", attempt.hinted.value];
  const refusal = boardState.refusal.value?.text;
  const hint = hinted && t("page.puzzle.hint", { pit: pitLabel(puzzle, hinted) });
  const preview = phase === "ready" && pointedPreview(boardState)?.text;
  return (
    <div ref={box} class="teaching">
      <h2>{taskOf(puzzle)}</h2>
      <p class="task">
        {attempt.played.value > 0
          ? t("page.puzzle.goOn")
          : joinSentences(
              puzzle.wrong?.[0]?.[played]?.text && t("page.puzzle.played", { pit: pitLabel(puzzle, played) }),
              textFor(`page.puzzle.find.${puzzle.goal}`),
            )}
      </p>
      <p class="remark" data-tone={refusal ? "refusal" : hint || preview ? "preview" : undefined}>
        {refusal || hint || preview || boardState.recentMoves.value.at(-1)?.cues.at(-1)?.text}
      </p>
    </div>
  );
}

export function PuzzleTable({ puzzle }: { puzzle: Puzzle }) {
  const attempt = useMemo(() => new PuzzleAttempt(puzzle), [puzzle]);
  const [dialog, setDialog] = useState<"rules" | "link">();
  const close = () => setDialog(undefined);
  const { boardState, seats } = attempt;
  const { rules, position, turn, line } = puzzle;
  const context = contextOf(puzzle);
  const title = `${gameName(rules)} · ${context.name}`;
  const next = () => void attempt.saved.then(() => navigate(context.next));
  useTitle(title);
  useEffect(() => {
    attempt.showPuzzle();
    return () => attempt.close();
  }, [attempt]);
  useKeys((key, event) =>
    shortcut(key, boardState, seats, (move) => event.repeat || attempt.pick(move), {
      "?": () => attempt.hint(),
      n: next,
    }),
  );
  const view = boardState.view.value;
  useEffect(() => {
    if (view && document.activeElement === document.body && layout.peek() === "desktop") focusBoard();
  }, [Boolean(view)]);
  if (!view) return null;

  const ready = attempt.phase.value === "ready";
  const isDesktop = layout.value === "desktop";
  const study = () => navigate(addressOf("/analysis", { rules, position, moves: line, at: "" }));
  const guide = (
    <>
      <div class="title">
        <Link to={context.back} class="button is-icon">
          <Icon shape={ArrowLeft} />
          <span class="spoken">{t("page.puzzles.back")}</span>
        </Link>
        <h1 dir="auto">{title}</h1>
        <Button look="icon" icon={BookOpen} label={t("page.rules")} onClick={() => setDialog("rules")} />
      </div>
      <Tiles
        tiles={[
          tile("page.hint", Lightbulb, () => attempt.hint(), !ready),
          tile("page.puzzle.solution", Eye, () => attempt.reveal(), !ready && !attempt.cost.value),
          tile("page.analyse", Microscope, study, !attempt.over),
          tile("page.share.link", Share2, () => setDialog("link")),
          tile("page.puzzle.skip", SkipForward, next),
        ]}
      />
    </>
  );
  return (
    <main class="table lesson puzzle" data-phase={attempt.phase.value}>
      {!isDesktop && guide}
      <div class="arena">
        {isDesktop && <PlayerBadge boardState={boardState} seats={seats} side={opponent(turn)} edge="far" />}
        <Table
          boardState={boardState}
          view={view}
          seats={seats}
          near={turn}
          open={ready}
          hideCoach
          chosen={attempt.hinted.value}
          onPick={(move) => attempt.pick(move)}
          onTap={() => boardState.animator.skip()}
        />
        {isDesktop && <PlayerBadge boardState={boardState} seats={seats} side={turn} edge="near" spectating={!ready} />}
        <Feedback attempt={attempt} onNext={next} />
      </div>
      {isDesktop && (
        <div class="panel">
          {guide}
          <GameLink />
          <small>{t("page.puzzle.keys")}</small>
        </div>
      )}
      {dialog === "rules" && <RulesDialog rules={rules} onClose={close} />}
      {dialog === "link" && (
        <Dialog title={t("page.puzzle.share")} onClose={close}>
          <Copyable label={t("page.share.link")} text={linkTo(addressOf("/puzzle", { rules, position }))} />
        </Dialog>
      )}
    </main>
  );
}
