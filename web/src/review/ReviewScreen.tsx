import { GraduationCap, Microscope, RefreshCw, Share2, Signpost, Star } from "lucide";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Move, slotOfLetter, splitMoves } from "../api/moves";
import type { JudgedMove, Review } from "../api/study";
import type { View } from "../api/types";
import { layout } from "../app/device";
import { gameName, nameOf } from "../app/names";
import { announce } from "../app/notices";
import { navigate } from "../app/router";
import { toggle } from "../app/settings";
import { t, textFor } from "../app/texts";
import { useTitle } from "../app/title";
import type { Badge } from "../board/Board";
import { sides } from "../board/slots";
import { ShareDialog } from "../files/ShareDialog";
import { ErrorScreen } from "../shell/ErrorScreen";
import { nearSide, Remark, StudyLayout } from "../study/StudyLayout";
import type { Study } from "../study/study";
import type { Node } from "../study/tree";
import { useAddress, useStudy, useStudyKeys } from "../study/useStudy";
import { pitsPerSide } from "../table/boardState";
import { focusBoard } from "../table/keys";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { tile } from "../ui/Tiles";
import { Graph } from "./Graph";
import { PracticeCard } from "./PracticeCard";
import { Practice, puzzlesIn } from "./practice";
import { accuracyOf, certaintyOf, Report } from "./Report";
import { useReview } from "./useReview";
import { describeMove, describeVerdict, signs } from "./verdicts";

function verdictBadges(view: View, { move, best, verdict }: JudgedMove): Badge[] {
  const star = { slot: slotOfLetter(pitsPerSide(view), best), kind: "verdict best", content: <Icon shape={Star} /> };
  if (move === best) return [star];
  return [star, { slot: slotOfLetter(pitsPerSide(view), move), kind: `verdict ${verdict}`, content: signs[verdict] }];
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

function MoveVerdict({
  study,
  view,
  judged,
  words,
}: {
  study: Study;
  view: View;
  judged?: JudgedMove;
  words?: string;
}) {
  const node = study.node.value;
  if (!judged) return <p class="lead">{t("page.review.lead")}</p>;
  const explore = () => node.parent && analyseVariation(study, node.parent, splitMoves(judged.line));
  return (
    <div class="judgement">
      <h2>
        <span class="sign" data-verdict={judged.verdict} aria-hidden="true">
          {signs[judged.verdict] || <Icon shape={Star} />}
        </span>
        {describeMove(study.seats, view, judged)}
      </h2>
      <div>
        <Remark study={study} otherwise={words} />{" "}
        {judged.best !== judged.move && (
          <button type="button" class="link" onClick={explore}>
            {t("page.showLine")}
          </button>
        )}
      </div>
    </div>
  );
}

function ReviewTable({ study, view }: { study: Study; view: View }) {
  const { review, progress, errorMessage } = useReview(study);
  const [sharing, setSharing] = useState(false);
  const [startedPractice, setPractice] = useState<Practice>();
  const node = study.node.value;
  // Moving to another position ends the practice.
  const practice = startedPractice?.onBoard ? startedPractice : undefined;
  useLayoutEffect(() => setPractice(practice), [practice, startedPractice]);
  const inGame = node.isMain;
  const judged = inGame && !practice ? review?.moves[node.depth - 1] : undefined;
  const puzzles = review ? puzzlesIn(review, study.seats) : [];
  const mainLine = study.root.mainLine;
  const turningPoint = review?.turningPoint ? mainLine[review.turningPoint] : undefined;
  const words = judged && describeVerdict(view, judged, node === turningPoint);

  const pick = (move: Move) => {
    if (practice) practice.attempt(move, view);
    else if (study.checkMove(move)) analyseVariation(study, node, [move]);
  };
  useStudyKeys(study, pick, { "?": () => practice?.reveal(view) });
  useAddress(study.address("review", inGame ? node : node.parent));
  useEffect(() => review && announce(describeReport(study, review)), [review]);
  useEffect(() => {
    if (words && study.settled.value) announce(words);
  }, [judged, study.settled.value]);
  if (errorMessage) return <ErrorScreen message={errorMessage} />;

  const learn = () => {
    const next = new Practice(study, puzzles);
    next.showPuzzle(0, view);
    setPractice(next);
    focusBoard();
  };
  const stop = () => {
    setPractice(undefined);
    study.go(inGame ? node : node.parent?.children[0]);
    focusBoard();
  };
  const value = inGame ? review?.advantage[node.depth] : review?.advantage[node.depth - 1];
  const insight = !review ? (
    <label class="working">
      <b>{t("page.review.working")}</b>
      <progress value={progress} />
    </label>
  ) : practice ? (
    <PracticeCard study={study} view={view} practice={practice} onStop={stop} />
  ) : (
    <>
      <Graph study={study} view={view} review={review} />
      <MoveVerdict study={study} view={view} judged={judged} words={words} />
    </>
  );
  const summary = review && (!practice || layout.value === "desktop") && (
    <>
      <Report study={study} review={review} />
      {puzzles.length > 0 && !practice && (
        <Button look="primary" icon={GraduationCap} label={t("page.practice")} onClick={learn} />
      )}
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
      standing={value && { side: "south", value }}
      badges={judged ? verdictBadges(view, judged) : []}
      annotate={(at) => {
        const verdict = mainLine[at.depth] === at ? review?.moves[at.depth - 1]?.verdict : undefined;
        return verdict && { kind: verdict, sign: signs[verdict], words: textFor(`verdict.${verdict}`) };
      }}
      insight={insight}
      summary={summary}
      primaryAction={tile("page.practice", GraduationCap, learn, puzzles.length === 0)}
      tiles={[
        tile("page.turningPoint", Signpost, () => study.go(turningPoint), !turningPoint),
        tile("page.analyse", Microscope, () => navigate(study.address("analysis"))),
        tile("page.turnBoard", RefreshCw, () => toggle("turned")),
        tile("page.share", Share2, () => setSharing(true)),
      ]}
      onPick={pick}
    >
      {sharing && (
        <ShareDialog
          study={study}
          view={view}
          near={nearSide(study)}
          review={review}
          onClose={() => setSharing(false)}
        />
      )}
    </StudyLayout>
  );
}

/** The review of a saved game or, with no id, of the moves in the address. */
export function ReviewScreen({ id }: { id: string }) {
  const { study, errorMessage } = useStudy(id);
  useTitle(t("page.review"));
  const view = study?.boardState.view.value;
  if (errorMessage) return <ErrorScreen message={errorMessage} />;
  return study && view ? <ReviewTable study={study} view={view} /> : null;
}
