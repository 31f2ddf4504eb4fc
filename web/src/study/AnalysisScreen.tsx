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
import { newKey, post } from "../api/client";
import { joinMoves, type Move, slotOfLetter, splitMoves } from "../api/moves";
import type { Analysis } from "../api/study";
import type { Game, View } from "../api/types";
import { layout } from "../app/device";
import { reason, whoWon } from "../app/names";
import { announce, done, report } from "../app/notices";
import { addressOf, markPlace, navigate, query } from "../app/router";
import { settings, toggle } from "../app/settings";
import { sentences, t } from "../app/texts";
import { useTitle } from "../app/title";
import type { Badge } from "../board/Board";
import { offerImport } from "../files/incoming";
import { ShareDialog } from "../files/ShareDialog";
import { RulesDialog, startOf } from "../learn/RulesDialog";
import { GameTitle } from "../play/GameTitle";
import { playFrom } from "../play/starting";
import { DeadEnd } from "../shell/DeadEnd";
import { labelIn, pitsIn } from "../table/scene";
import { chainInWords } from "../table/speech";
import { Switch } from "../ui/fields";
import { tile } from "../ui/Tiles";
import { BestLine, Chain, usePlan } from "./Advice";
import { CommentDialog } from "./CommentDialog";
import { Editor } from "./Editor";
import { Explorer } from "./Explorer";
import { Provenance } from "./Provenance";
import { Aside, nearSide, StudyLayout } from "./StudyLayout";
import type { Study } from "./study";
import { lineFrom } from "./tree";
import { useAnalysis } from "./useAnalysis";
import { useAddress, useStudy, useStudyKeys } from "./useStudy";
import { figure, figureInWords, isExact, isTelling, outlook, signed } from "./values";

/** How long the figures get to settle before a screen reader is first told them. */
const firstWord = 1500;

const valueBadges = (view: View, analysis: Analysis | undefined, best?: Move): Badge[] =>
  (analysis?.moves ?? []).map(({ move, value }) => ({
    slot: slotOfLetter(pitsIn(view), move),
    kind: `value ${isExact(value) ? "exact" : "estimate"}${move === best ? " best" : ""}`,
    content: figure(value),
  }));

function Certainty({ analysis, onProlong }: { analysis: Analysis; onProlong(): void }) {
  const { value, depth, done, moves } = analysis;
  // Like the headline, the bounds are those of the side that is ahead.
  const [lower, upper] = value.seeds < 0 ? [-value.upper, -value.lower] : [value.lower, value.upper];
  const bounds = { lower: signed(lower), upper: signed(upper) };
  return (
    <small class="certainty" data-working={!done}>
      {isExact(value) ? t("page.sure.exact") : t("page.sure.estimate", { depth })}
      {value.certainty === "bounds" && isTelling(value) && ` · ${t("page.sure.bounds", bounds)}`}
      {done && moves.some((move) => !isExact(move.value)) && (
        <button type="button" class="link" onClick={onProlong}>
          {t("page.deeper")}
        </button>
      )}
    </small>
  );
}

function AnalysisTable({ study, view, onEdit }: { study: Study; view: View; onEdit(what: "board" | "rules"): void }) {
  const [dialog, setDialog] = useState<"share" | "rules" | "comment">();
  const close = () => setDialog(undefined);
  const { analysis, previous, fault, prolong } = useAnalysis(study);
  const plan = usePlan(study, analysis);
  const { seats, root } = study;
  const node = study.node.value;
  const over = view.ending !== "" && study.settled.value;
  const pick = (move: Move) => study.permits(move) && study.play([move]);
  useAddress(
    useMemo(() => study.address("analysis"), [node, study.notes.edits.value, study.matchesSavedGame, study.game]),
  );

  const gist = useRef("");
  gist.current = over
    ? `${whoWon(seats, view)}. ${reason(seats, view)}`
    : analysis?.best
      ? `${outlook(seats, analysis.turn, analysis.value)}. ${chainInWords(view, plan.chain.slice(plan.played))}`
      : "";
  useEffect(() => {
    const timer = setTimeout(() => gist.current && announce(gist.current), analysis?.done ? 0 : firstWord);
    return () => clearTimeout(timer);
  }, [node, analysis?.done, over]);
  const pitValues = () =>
    analysis?.moves.map(({ move, value }) => `${labelIn(view, move)}: ${figureInWords(value)}`) ?? [];
  useStudyKeys(study, pick, {
    p: () => plan.next?.(),
    n: () => onEdit("board"),
    x: () => toggle("explorer"),
    "?": () => announce(sentences(gist.current, ...pitValues())),
  });

  const cue = study.scene.story.value.at(-1)?.cues.at(-1)?.text;
  const insight = over ? (
    <>
      <h2>{whoWon(seats, view)}</h2>
      <Aside study={study} otherwise={reason(seats, view)} />
    </>
  ) : (
    <>
      <div class="outlook">
        <h2>{analysis ? outlook(seats, analysis.turn, analysis.value) : (fault ?? t("page.analysing"))}</h2>
        {analysis && <Certainty analysis={analysis} onProlong={prolong} />}
      </div>
      <Chain view={view} plan={plan} />
      <BestLine study={study} view={view} line={splitMoves(analysis?.line ?? "")} />
      <Aside study={study} otherwise={cue ?? t("page.values.legend")} />
    </>
  );
  const explorer = settings.value.explorer && <Explorer study={study} view={view} analysis={analysis} />;
  const roomy = layout.value === "desktop";
  const edit = tile("page.edit", Pencil, () => onEdit("board"));
  const promote = () =>
    study.edit((at) => {
      at.promote();
      announce(t("page.promoted"));
      return at;
    });
  const prune = () =>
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
  // The board may still be sowing its way to the node.
  const playOn = async () => {
    const named = study.game || seats.south.name || seats.north.name;
    await playFrom(await post<View>("view", study.question(node)), named ? seats : undefined);
  };
  const save = async () => {
    const tree = { rules: study.rules, position: study.start, ...study.credits, line: lineFrom(root.children[0]) };
    const { id } = await post<Game>("studies", { ...tree, key: newKey() });
    navigate(addressOf(`/analysis/${id}`, { at: joinMoves(node.moves) }), "replace");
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
        return value && sentences(figureInWords(value), move === analysis?.best && `${t("page.bestMove")}.`);
      }}
      insight={(!roomy && !over && explorer) || insight}
      summary={
        <>
          <Provenance study={study} />
          {roomy && <Switch label={t("page.explorer")} on={Boolean(explorer)} onChange={() => toggle("explorer")} />}
          {roomy && explorer}
        </>
      }
      crowded={Boolean(explorer)}
      foremost={edit}
      tiles={[
        edit,
        ...(roomy ? [] : [tile(explorer ? "page.explorer.hide" : "page.explorer", Compass, () => toggle("explorer"))]),
        tile("page.turnBoard", RefreshCw, () => toggle("turned")),
        tile("page.promote", ArrowUpToLine, promote, node.isMain),
        tile("page.prune", Trash, prune, node === root),
        tile("page.playFrom", Swords, () => playOn().catch(report), over),
        tile(
          "page.review",
          ChartSpline,
          () => navigate(study.address("review", root.end, study.notes.autosaves)),
          root.children.length === 0,
        ),
        tile("page.comment", MessageSquareText, () => setDialog("comment")),
        tile(
          study.notes.autosaves ? "page.save.done" : "page.save",
          Save,
          () => save().catch(report),
          study.notes.autosaves,
        ),
        tile("page.share", Share2, () => setDialog("share")),
        tile("page.import", FileUp, () => offerImport()),
      ]}
      onPick={pick}
    >
      {dialog === "share" && <ShareDialog study={study} view={view} near={nearSide(study)} onClose={close} />}
      {dialog === "rules" && <RulesDialog rules={study.rules} start={startOf(study.game ?? study)} onClose={close} />}
      {dialog === "comment" && <CommentDialog study={study} onClose={close} />}
    </StudyLayout>
  );
}

/** The analysis of a saved game or, with no id, of what the address spells out. */
export function AnalysisScreen({ id }: { id: string }) {
  const { study, fault } = useStudy(id);
  const [editing, setEditing] = useState<"board" | "rules" | undefined>(query().has("edit") ? "board" : undefined);
  useTitle(t("page.analysis"));
  const view = study?.scene.view.value;
  if (fault) return <DeadEnd message={fault} />;
  if (!study || !view) return null;
  const edit = (what: "board" | "rules") => {
    if (what === "board") markPlace(); // so that Back leads to the analysis
    setEditing(what);
  };
  if (!editing) return <AnalysisTable study={study} view={view} onEdit={edit} />;
  return (
    <Editor
      view={view}
      behind={study.address("analysis")}
      near={nearSide(study)}
      rulesFirst={editing === "rules"}
      onCancel={() => setEditing(undefined)}
    />
  );
}
