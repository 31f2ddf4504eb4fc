import { ArrowLeft, BookOpen, Eye, Lightbulb, Microscope, RotateCcw, Share2, SkipForward } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { gameOf } from "../api/notation";
import type { Puzzle } from "../api/puzzles";
import { layout } from "../app/device";
import { gameName } from "../app/names";
import { addressOf, linkTo, navigate, query } from "../app/router";
import { t, textFor } from "../app/texts";
import { useTitle } from "../app/title";
import { opponent } from "../board/slots";
import { aroundLessonPuzzle } from "../learn/addresses";
import { RulesDialog } from "../learn/RulesDialog";
import { focusBoard, shortcut, useKeys } from "../table/keys";
import { PlayerBadge } from "../table/PlayerBadge";
import { Table } from "../table/Table";
import { Button, Link } from "../ui/Button";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Tiles, tile } from "../ui/Tiles";
import { setAddress, setInAddress } from "./addresses";
import { PuzzleAttempt } from "./attempt";
import { Feedback, GameLink } from "./Feedback";
import { themeName } from "./labels";

/** What the puzzle is part of, and the addresses of that and of what follows it there. */
function contextOf({ rules, position }: Puzzle) {
  const set = setInAddress();
  const place = set.positions.indexOf(position);
  if (place >= 0) {
    const following = set.positions[place + 1];
    const name = `${set.title || t("page.puzzles.set")} · ${place + 1}/${set.positions.length}`;
    const lesson = query().get("lesson");
    if (lesson) return { name, ...aroundLessonPuzzle(set, lesson, following) };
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

export function PuzzleTable({ puzzle }: { puzzle: Puzzle }) {
  const attempt = useMemo(() => new PuzzleAttempt(puzzle), [puzzle]);
  const [dialog, setDialog] = useState<"rules" | "link">();
  const close = () => setDialog(undefined);
  const { boardState, seats } = attempt;
  const { rules, position, turn, line } = puzzle;
  const context = contextOf(puzzle);
  const title = `${gameName(rules)} · ${context.name}`;
  const next = () => navigate(context.next);
  useTitle(title);
  useEffect(() => attempt.open(), [attempt]);
  useKeys((key, event) => {
    const { line, step } = attempt.explanation;
    const target = { arrowleft: step - 1, arrowright: step + 1 }[key];
    if (target !== undefined && line.length > 0) {
      if (target >= 0 && target <= line.length) attempt.stepTo(target);
      return true;
    }
    return shortcut(key, boardState, seats, (move) => event.repeat || attempt.pick(move), {
      "?": () => attempt.hint(),
      n: next,
    });
  });
  const view = boardState.view.value;
  useEffect(() => {
    if (view && document.activeElement === document.body && layout.peek() === "desktop") focusBoard();
  }, [Boolean(view)]);
  if (!view) return null;

  const ready = attempt.phase === "ready";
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
          attempt.end
            ? tile("page.puzzle.restart", RotateCcw, () => attempt.retry())
            : tile("page.puzzle.solution", Eye, () => attempt.reveal(), !ready && !attempt.refutation),
          tile("page.analyse", Microscope, study, !attempt.end),
          tile("page.share.link", Share2, () => setDialog("link")),
          tile("page.puzzle.skip", SkipForward, next),
        ]}
      />
    </>
  );
  return (
    <main class="table lesson puzzle" data-phase={attempt.phase}>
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
          chosen={ready ? attempt.hintedMove : undefined}
          named={attempt.reason?.pits}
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
