import { RefreshCw, X } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { type Move, splitMoves } from "../api/moves";
import { announce } from "../app/notices";
import { toggle } from "../app/settings";
import { StudyLayout } from "../study/StudyLayout";
import { useStudyKeys } from "../study/useStudy";
import { focusBoard } from "../table/keys";
import { tile } from "../ui/Tiles";
import { LineCard } from "./LineCard";
import { PracticeCard } from "./PracticeCard";
import { type Exercise, Practice } from "./practice";
import { describeReason } from "./verdicts";

interface Props {
  title: string;
  exercises: Exercise[];
  /** Names the place to which `onLeave` goes. */
  leaveLabel: string;
  onLeave(): void;
}

/** Mistakes to try again on the board, from one game or from many. */
export function PracticeTable({ title, exercises, leaveLabel, onLeave }: Props) {
  const [practice] = useState(() => new Practice(exercises));
  practice.exercises = exercises;
  const [mistake, answer, number] = [practice.mistake, practice.answer.value, practice.number.value];
  const { study } = practice;
  const [view, settled, sideLine] = [study.boardState.view.value, study.settled.value, study.sideLine.value];
  const words = view && practice.describe(view);
  const atTask = settled && mistake !== undefined && !answer && study.node.value === practice.origin;

  const pick = (move: Move) => {
    if (sideLine) study.go(study.node.peek().child(move));
    else if (view) practice.attempt(move, view);
  };
  useStudyKeys(study, pick, { "?": () => practice.reveal() });
  useEffect(() => () => practice.study.close(), []);
  useEffect(() => {
    if (atTask) focusBoard();
    if (words && (atTask || answer || !mistake)) announce(words);
  }, [atTask, answer, number]);
  if (!view) return null;

  const reason = answer && mistake?.reason;
  const leave = tile("page.practice.stop", X, onLeave);
  return (
    <StudyLayout
      study={study}
      view={view}
      kind="review"
      state="done"
      heading={
        <div class="title">
          <h1>{title}</h1>
        </div>
      }
      standing="hidden"
      near={(mistake ?? exercises.at(-1)?.mistake)?.side}
      badges={[]}
      named={reason?.pits}
      insight={
        sideLine && mistake ? (
          <LineCard
            study={study}
            view={view}
            played={mistake.move}
            text={describeReason(view, mistake)}
            leaveLabel="page.continue"
            onLeave={() => practice.next()}
          />
        ) : (
          <PracticeCard
            view={view}
            practice={practice}
            leaveLabel={leaveLabel}
            onLeave={onLeave}
            onShowReason={() => study.showSideLine(practice.origin, splitMoves(reason?.line ?? ""))}
          />
        )
      }
      mainActions={[leave]}
      tools={[tile("page.turnBoard", RefreshCw, () => toggle("turned"))]}
      menu={[]}
      onPick={pick}
    />
  );
}
