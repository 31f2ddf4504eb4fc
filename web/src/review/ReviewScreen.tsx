import { GraduationCap, Microscope, RefreshCw, Share2, Signpost, Star, Undo2 } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { joinMoves, type Move, slotOfLetter, splitMoves } from "../api/moves";
import type { JudgedMove, Review } from "../api/study";
import type { View } from "../api/types";
import { layout } from "../app/device";
import { gameName, nameOf, soleHumanSide } from "../app/names";
import { announce } from "../app/notices";
import { navigate } from "../app/router";
import { toggle } from "../app/settings";
import { joinSentences, t } from "../app/texts";
import { useTitle } from "../app/title";
import type { Badge } from "../board/Board";
import { type Side, sides } from "../board/slots";
import { ShareDialog } from "../files/ShareDialog";
import { ErrorScreen } from "../shell/ErrorScreen";
import { nearSide, StudyLayout } from "../study/StudyLayout";
import type { Study } from "../study/study";
import type { Node } from "../study/tree";
import { useAddress, useStudy, useStudyKeys } from "../study/useStudy";
import { pitsPerSide } from "../table/boardState";
import { focusBoard } from "../table/keys";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { tile } from "../ui/Tiles";
import { Graph } from "./Graph";
import { LineCard } from "./LineCard";
import { MoveVerdict } from "./MoveVerdict";
import { PlayerDialog } from "./PlayerDialog";
import { PracticeTable } from "./PracticeTable";
import { exercisesIn } from "./practice";
import { accuracyOf, certaintyOf, Report } from "./Report";
import { useReview } from "./useReview";
import { describeBetter, describeReason, describeVerdict, isSerious, signs } from "./verdicts";

function verdictBadges(view: View, { move, best, verdict }: JudgedMove): Badge[] {
  const star = { slot: slotOfLetter(pitsPerSide(view), best), kind: "verdict best", content: <Icon shape={Star} /> };
  const sign = { slot: slotOfLetter(pitsPerSide(view), move), kind: `verdict ${verdict}`, content: signs[verdict] };
  // In a four-row game the better move may start from the same pit.
  if (sign.slot === star.slot) return [verdict === "best" ? star : sign];
  return [star, sign];
}

function describeReport(study: Study, review: Review): string {
  const accuracies = sides.map((side) => `${nameOf(study.seats, side)} ${accuracyOf(review[side])}`);
  return `${t("page.accuracy")}: ${accuracies.join(", ")}. ${certaintyOf(review)}`;
}

/** Adds a variation to the tree, and opens the analysis board at its first move. */
function analyseVariation(study: Study, from: Node, moves: Move[]) {
  const first = from.findOrAdd(moves).path[from.depth];
  study.notes.changed();
  navigate(study.address("analysis", first));
}

interface Props {
  study: Study;
  view: View;
  review?: Review;
  progress: number;
  onReviewAgain?(): void;
  onPractise(sides: readonly Side[]): void;
}

function ReviewTable({ study, view, review, progress, onReviewAgain, onPractise }: Props) {
  const [dialog, setDialog] = useState<"share" | "player">();
  const [node, sideLine, mainLine] = [study.node.value, study.sideLine.value, study.root.mainLine];
  // A side line starts in the position before the move that it explains.
  const depth = sideLine?.[0] ? sideLine[0].depth + 1 : node.depth;
  const [played, judged] = [mainLine[depth], sideLine || node.isMain ? review?.moves[depth - 1] : undefined];
  const turningPoint = review?.turningPoint ? mainLine[review.turningPoint] : undefined;
  const nextIndex = review?.moves.findIndex((move, index) => index >= depth && isSerious(move)) ?? -1;
  const goToNextMistake = nextIndex < 0 ? undefined : () => study.go(mainLine[nextIndex + 1]);
  const lineMoves = sideLine?.slice(1).map(({ move }) => move) ?? [];
  const showsReason = !sideLine || joinMoves(lineMoves) === judged?.reason?.line;
  const verdict = judged && !sideLine ? describeVerdict(view, judged, node === turningPoint) : undefined;

  const closeLine = () => {
    study.go(played);
    focusBoard();
  };
  const pick = (move: Move) => {
    if (sideLine) study.go(node.child(move));
    else if (study.checkMove(move)) analyseVariation(study, node, [move]);
  };
  useStudyKeys(study, pick, { escape: () => sideLine && closeLine() });
  useAddress(study.address("review", sideLine ? played : node.isMain ? node : node.parent));
  useEffect(() => {
    if (judged && verdict && study.settled.value) announce(joinSentences(verdict, describeReason(view, judged)));
  }, [judged, verdict, study.settled.value]);

  const count = (chosen: readonly Side[]) => (review ? exercisesIn(study, review, chosen).length : 0);
  const ownSide = soleHumanSide(study.seats);
  const hasExercises = count(ownSide ? [ownSide] : sides) > 0;
  const learn = () => (ownSide ? onPractise([ownSide]) : setDialog("player"));
  const analyse = () =>
    sideLine && played?.parent
      ? analyseVariation(study, played.parent, lineMoves)
      : navigate(study.address("analysis"));

  const value = review?.advantage[node.isMain ? node.depth : node.depth - 1];
  const insight = !review ? (
    <label class="working">
      <b>{t("page.review.working")}</b>
      <progress value={progress} />
    </label>
  ) : sideLine && judged ? (
    <LineCard
      study={study}
      view={view}
      played={judged.move}
      text={showsReason ? describeReason(view, judged) : describeBetter(view, judged)}
      leaveLabel="page.step.last"
      onLeave={closeLine}
    />
  ) : (
    <>
      <Graph study={study} review={review} />
      <MoveVerdict
        study={study}
        view={view}
        judged={judged}
        verdict={verdict}
        onShowLine={(line) => node.parent && study.showSideLine(node.parent, splitMoves(line))}
        onNextMistake={goToNextMistake}
      />
    </>
  );
  const summary = review && (!sideLine || layout.value === "desktop") && (
    <>
      <Report study={study} review={review} />
      {onReviewAgain && <Button label={t("page.review.again")} onClick={onReviewAgain} />}
      {hasExercises && <Button look="primary" icon={GraduationCap} label={t("page.practice")} onClick={learn} />}
    </>
  );

  return (
    <StudyLayout
      study={study}
      view={view}
      kind="review"
      state={review ? "done" : "working"}
      heading={
        <div class="title">
          <h1>{t("page.reviewOf", { game: gameName(study.rules) })}</h1>
        </div>
      }
      standing={sideLine ? "hidden" : value && { side: "south", value }}
      badges={judged && !sideLine ? verdictBadges(view, judged) : []}
      named={showsReason ? judged?.reason?.pits : undefined}
      verdictOf={(at) => (mainLine[at.depth] === at ? review?.moves[at.depth - 1]?.verdict : undefined)}
      insight={insight}
      summary={summary}
      mainActions={[
        tile("page.analyse", Microscope, analyse),
        ...(layout.value === "desktop" ? [] : [tile("page.practice", GraduationCap, learn, !hasExercises)]),
      ]}
      tools={[
        sideLine
          ? tile("page.step.last", Undo2, closeLine)
          : tile("page.turningPoint", Signpost, () => study.go(turningPoint), !turningPoint),
      ]}
      menu={[
        tile("page.turnBoard", RefreshCw, () => toggle("turned")),
        tile("page.share", Share2, () => setDialog("share")),
      ]}
      onPick={pick}
    >
      {dialog === "share" && (
        <ShareDialog
          study={study}
          view={view}
          near={nearSide(study)}
          review={review}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === "player" && (
        <PlayerDialog seats={study.seats} count={count} onChoose={onPractise} onClose={() => setDialog(undefined)} />
      )}
    </StudyLayout>
  );
}

/** The review, or the practice that takes its place. */
function ReviewOrPractice({ study, view }: { study: Study; view: View }) {
  const { review, progress, errorMessage, reviewAgain } = useReview(study);
  const [practised, setPractised] = useState<readonly Side[]>([]);
  useEffect(() => review && announce(describeReport(study, review)), [review]);
  if (errorMessage) return <ErrorScreen message={errorMessage} />;
  const exercises = review ? exercisesIn(study, review, practised) : [];
  return exercises.length > 0 ? (
    <PracticeTable
      title={t("page.practice")}
      exercises={exercises}
      leaveLabel={t("page.practice.back")}
      onLeave={() => setPractised([])}
    />
  ) : (
    <ReviewTable
      study={study}
      view={view}
      review={review}
      progress={progress}
      onReviewAgain={reviewAgain}
      onPractise={setPractised}
    />
  );
}

/** The review of a saved game or, with no id, of the moves in the address. */
export function ReviewScreen({ id }: { id: string }) {
  const { study, errorMessage } = useStudy(id);
  useTitle(t("page.review"));
  const view = study?.boardState.view.value;
  if (errorMessage) return <ErrorScreen message={errorMessage} />;
  return study && view ? <ReviewOrPractice study={study} view={view} /> : null;
}
