import {
  ArrowUpToLine,
  ChartSpline,
  Compass,
  FileUp,
  MessageSquareText,
  Pencil,
  RefreshCw,
  Save,
  Share2,
  Swords,
  Trash,
} from "lucide";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { post, randomKey } from "../api/client";
import { joinMoves, type Move, slotOfLetter, splitMoves } from "../api/moves";
import { hasFourRows } from "../api/notation";
import type { Analysis } from "../api/study";
import type { View } from "../api/types";
import { describeEnding, describeWinner } from "../app/names";
import { announce, done, notice, showError } from "../app/notices";
import { addressOf, navigate, pushHistoryEntry, query } from "../app/router";
import { settings, toggle } from "../app/settings";
import { joinSentences, t } from "../app/texts";
import { useTitle } from "../app/title";
import type { Badge } from "../board/Board";
import { openImportDialog } from "../files/importInput";
import { ShareDialog } from "../files/ShareDialog";
import { RulesDialog, startOf } from "../learn/RulesDialog";
import { GameTitle } from "../play/GameTitle";
import { playFrom } from "../play/newGame";
import { attachCachedReview } from "../review/useReview";
import { ErrorScreen } from "../shell/ErrorScreen";
import { moveLabel, pitsPerSide } from "../table/boardState";
import { describeChain } from "../table/descriptions";
import { Button } from "../ui/Button";
import { tile } from "../ui/Tiles";
import { BestLine, Chain, MoveValues, useBestTurn } from "./Advice";
import { describeResult } from "./AsPlayed";
import { CommentDialog } from "./CommentDialog";
import { Editor } from "./Editor";
import { Explorer } from "./Explorer";
import { nearSide, Remark, StudyLayout } from "./StudyLayout";
import type { Study } from "./study";
import { lineFrom } from "./tree";
import { useAnalysis } from "./useAnalysis";
import { useAddress, useStudy, useStudyKeys } from "./useStudy";
import {
  bestFirst,
  describeLead,
  describeValue,
  forLeader,
  formatBounds,
  formatOnPit,
  hasUsefulBounds,
  isExact,
} from "./values";

/** Milliseconds to let the values settle before they are first announced to a screen reader. */
const firstAnnouncementDelay = 1500;

const valueBadges = (view: View, analysis: Analysis | undefined, best?: Move): Badge[] =>
  bestFirst(analysis?.moves, best).map(({ move, value }) => ({
    slot: slotOfLetter(pitsPerSide(view), move),
    kind: `value ${isExact(value) ? "exact" : "estimate"}${move === best ? " best" : ""}`,
    content: formatOnPit(value),
    move,
  }));

function Certainty({ analysis, onAnalyseLonger }: { analysis: Analysis; onAnalyseLonger(): void }) {
  const { value, depth, done, moves } = analysis;
  // Like the headline, the bounds are those of the side that is ahead.
  const bounds = formatBounds(forLeader(value));
  return (
    <small class="certainty" data-working={!done}>
      {isExact(value) ? t("page.sure.exact") : t("page.sure.estimate", { depth })}
      {value.certainty === "bounds" &&
        !value.outcome &&
        hasUsefulBounds(value) &&
        ` · ${t("page.sure.bounds", bounds)}`}
      {done && moves.some((move) => !isExact(move.value)) && (
        <button type="button" class="link" onClick={onAnalyseLonger}>
          {t("page.deeper")}
        </button>
      )}
    </small>
  );
}

function AnalysisTable({ study, view, onEdit }: { study: Study; view: View; onEdit(what: "board" | "rules"): void }) {
  const [dialog, setDialog] = useState<"share" | "rules" | "comment">();
  const close = () => setDialog(undefined);
  const { analysis, previous, errorMessage, analyseLonger } = useAnalysis(study);
  useMemo(() => attachCachedReview(study), [study]);
  const plan = useBestTurn(study, analysis);
  const { seats, root } = study;
  const node = study.node.value;
  const over = view.ending !== "" && study.settled.value;
  const pick = (move: Move) => study.checkMove(move) && study.play([move]);
  useAddress(
    useMemo(() => study.address("analysis"), [node, study.notes.edits.value, study.matchesSavedGame, study.game]),
  );

  const spokenSummary = useRef("");
  spokenSummary.current = over
    ? `${describeWinner(seats, view)}. ${describeEnding(seats, view)}`
    : analysis?.best
      ? joinSentences(
          describeResult(study),
          `${describeLead(seats, analysis.turn, analysis.value)}.`,
          describeChain(view, plan.chain.slice(plan.played)),
        )
      : "";
  useEffect(() => {
    const timer = setTimeout(
      () => spokenSummary.current && announce(spokenSummary.current),
      analysis?.done ? 0 : firstAnnouncementDelay,
    );
    return () => clearTimeout(timer);
  }, [node, analysis?.done, over]);
  const pitValues = () =>
    analysis?.moves.map(({ move, value }) => `${moveLabel(view, move)}: ${describeValue(value)}`) ?? [];
  useStudyKeys(study, pick, {
    p: () => plan.next?.(),
    n: () => onEdit("board"),
    x: () => toggle("explorer"),
    "?": () => announce(joinSentences(spokenSummary.current, ...pitValues())),
  });

  const fourRows = hasFourRows(view.board);
  const cue = study.boardState.lastCue(study.seats);
  const insight = over ? (
    <>
      <h2>{describeWinner(seats, view)}</h2>
      <Remark study={study} otherwise={describeEnding(seats, view)} />
    </>
  ) : (
    <>
      <div class="outlook">
        <h2>{analysis ? describeLead(seats, analysis.turn, analysis.value) : (errorMessage ?? t("page.analysing"))}</h2>
        {analysis && <Certainty analysis={analysis} onAnalyseLonger={analyseLonger} />}
      </div>
      <div class="advice">
        {fourRows ? <MoveValues study={study} view={view} analysis={analysis} /> : <Chain view={view} plan={plan} />}
        <BestLine study={study} view={view} line={splitMoves(analysis?.line ?? "")} />
      </div>
      <Remark
        study={study}
        otherwise={
          (study.settled.value && view.forced) ||
          cue ||
          t(fourRows ? "page.values.legend.chances" : "page.values.legend")
        }
      />
    </>
  );
  const explorer = settings.value.explorer && !view.ending && (
    <Explorer study={study} view={view} analysis={analysis} />
  );
  const edit = tile("page.edit", Pencil, () => onEdit("board"));
  const review = tile("page.review", ChartSpline, () =>
    navigate(study.address("review", root.end, study.notes.autosaves)),
  );
  const hasMoves = root.children.length > 0;
  const promote = () =>
    study.edit((at) => {
      at.promote();
      announce(t("page.promoted"));
      return at;
    });
  const deleteFromHere = () =>
    study.edit((at) => {
      const place = at.parent?.children.indexOf(at) ?? 0;
      const restore = () => {
        at.parent?.child(at.move)?.remove();
        at.parent?.children.splice(place, 0, at);
        return root.find(at.moves);
      };
      at.remove();
      done.value = { text: t("page.pruned"), undo: () => study.edit(restore) };
      return at.parent;
    });
  // The view is fetched, since the board may still be animating the move to the node.
  const playOn = async () => {
    const named = study.game || seats.south.name || seats.north.name;
    await playFrom(await post("view", study.positionRequest(node)), named ? seats : undefined);
  };
  const save = async () => {
    const tree = {
      rules: study.rules,
      position: study.start,
      ...study.titleAndNames,
      line: lineFrom(root.children[0]),
    };
    const { id } = await post("studies", { ...tree, key: randomKey() });
    navigate(addressOf(`/analysis/${id}`, { at: joinMoves(node.moves) }), "replace");
    notice.value = "";
    done.value = { text: t("page.saved") };
  };

  return (
    <StudyLayout
      study={study}
      view={view}
      kind="analysis"
      state={analysis?.done ? "done" : "working"}
      heading={
        <GameTitle
          rules={study.rules}
          purpose={t("page.chooseRules")}
          onChoose={() => onEdit("rules")}
          onRules={() => setDialog("rules")}
        />
      }
      standing={previous && { side: previous.turn, value: previous.value }}
      badges={valueBadges(view, analysis, plan.chain[plan.played])}
      noteOn={(move) => {
        const value = analysis?.moves.find((other) => other.move === move)?.value;
        return value && joinSentences(describeValue(value), move === analysis?.best && `${t("page.bestMove")}.`);
      }}
      insight={insight}
      explorer={explorer}
      // A board that was copied from elsewhere stands as it did while it was set up, so that the two can be compared.
      upright={!study.game && startOf(study) !== ""}
      empty={
        <div class="empty">
          <p>{t("page.tree.empty")}</p>
          <Button icon={FileUp} label={t("page.import")} onClick={() => openImportDialog()} />
        </div>
      }
      mainActions={hasMoves ? [review, edit] : [edit]}
      tools={[
        tile("page.comment", MessageSquareText, () => setDialog("comment")),
        { ...tile("page.explorer", Compass, () => toggle("explorer")), on: settings.value.explorer },
      ]}
      menu={[
        tile("page.playFrom", Swords, () => playOn().catch(showError), over),
        tile("page.turnBoard", RefreshCw, () => toggle("turned")),
        tile("page.promote", ArrowUpToLine, promote, node.isMain),
        tile("page.prune", Trash, deleteFromHere, node === root),
        tile(
          study.notes.autosaves ? "page.save.done" : "page.save",
          Save,
          () => save().catch(showError),
          study.notes.autosaves,
        ),
        tile("page.share", Share2, () => setDialog("share")),
        tile("page.import", FileUp, () => openImportDialog()),
      ]}
      onPick={pick}
    >
      {dialog === "share" && <ShareDialog study={study} view={view} near={nearSide(study)} onClose={close} />}
      {dialog === "rules" && <RulesDialog rules={study.rules} start={startOf(study.game ?? study)} onClose={close} />}
      {dialog === "comment" && <CommentDialog study={study} onClose={close} />}
    </StudyLayout>
  );
}

/** The analysis of a saved game or, with no id, of the position and moves in the address. */
export function AnalysisScreen({ id }: { id: string }) {
  const { study, errorMessage } = useStudy(id);
  const [editing, setEditing] = useState<"board" | "rules" | undefined>(query().has("edit") ? "board" : undefined);
  useTitle(t("page.analysis"));
  const view = study?.boardState.view.value;
  if (errorMessage) return <ErrorScreen message={errorMessage} />;
  if (!study || !view) return null;
  const edit = (what: "board" | "rules") => {
    if (what === "board") pushHistoryEntry(); // so that Back leads to the analysis
    setEditing(what);
  };
  if (!editing) return <AnalysisTable study={study} view={view} onEdit={edit} />;
  return (
    <Editor
      view={view}
      analysisAddress={study.address("analysis")}
      near={nearSide(study)}
      rulesFirst={editing === "rules"}
      onCancel={() => setEditing(undefined)}
    />
  );
}
