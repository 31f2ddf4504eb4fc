import { Check } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { layout } from "../app/device";
import { signed } from "../app/format";
import { announce } from "../app/notices";
import { query } from "../app/router";
import { joinSentences, t } from "../app/texts";
import { focusBoard } from "../table/keys";
import { pointedPreview } from "../table/Table";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Stepper } from "../ui/Stepper";
import type { PuzzleAttempt } from "./attempt";
import { describeThemesAndRating, proofOf, reasonOf, ruleOf, sayMove, solutionOf } from "./labels";

/** Leads from a mistake to the game in which it was made. */
export function GameLink() {
  const game = query().get("game");
  return game ? <Link to={`/analysis/${encodeURIComponent(game)}`}>{t("page.puzzle.game")}</Link> : null;
}

const Words = ({ children }: { children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a long reason scrolls, and the keyboard must reach it
  <div class="words" tabIndex={0}>
    {children}
  </div>
);

/** The steps through the line that explains a move, beside the button that leaves it. */
function Controls({ attempt, label, onLeave }: { attempt: PuzzleAttempt; label: string; onLeave(): void }) {
  const { line, step } = attempt.explanation;
  const to = (target: number, possible: boolean) => (possible ? () => attempt.stepTo(target) : undefined);
  return (
    <div class="controls">
      <Stepper
        first={to(0, step > 0)}
        back={to(step - 1, step > 0)}
        forward={to(step + 1, step < line.length)}
        last={to(line.length, step < line.length)}
        lastLabel={t("page.step.end")}
      />
      <Button look="primary" label={label} onClick={onLeave} />
    </div>
  );
}

function Task({ attempt }: { attempt: PuzzleAttempt }) {
  const { boardState, puzzle, hintText } = attempt;
  const played = query().get("played") ?? "";
  const refusal = boardState.refusal.value?.text;
  const pointed = attempt.phase === "ready" ? pointedPreview(boardState) : undefined;
  const preview = !pointed?.illegal && pointed?.text;
  return (
    <div class="teaching">
      <h2>{puzzle.task}</h2>
      <p class="task">
        {hintText ? (
          <b>{hintText}</b>
        ) : attempt.state.value.played ? (
          t(attempt.state.value.end ? "page.puzzle.right" : "page.puzzle.goOn")
        ) : (
          joinSentences(puzzle.wrong?.[0]?.[played]?.text && sayMove(puzzle, "played", played), ruleOf(puzzle))
        )}
      </p>
      <p class="remark" data-tone={refusal ? "refusal" : preview ? "preview" : undefined}>
        {refusal || preview || boardState.lastCue(attempt.seats) || proofOf(puzzle)}
      </p>
    </div>
  );
}

/** What is said under the board: the task, why a move is wrong, or why the solution is right. */
export function Feedback({ attempt, onNext }: { attempt: PuzzleAttempt; onNext(): void }) {
  const { puzzle, end, refutation } = attempt;
  const { rated } = attempt.state.value;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector<HTMLElement>(".is-primary")?.focus(), [end, refutation]);
  const ratingText = joinSentences(
    rated?.change ? t("page.puzzle.rated", { rating: rated.rating, change: signed(rated.change) }) : false,
    rated?.comesBack && t("page.puzzle.returns"),
  );
  useEffect(() => {
    if (end && ratingText) announce(ratingText);
  }, [end, ratingText]);
  const retry = () => {
    attempt.retry();
    focusBoard();
  };
  if (end)
    return (
      <div ref={box} class="teaching" data-solved={end === "solved"}>
        <h2>
          {end === "solved" && <Icon shape={Check} />}
          {t(end === "solved" ? "page.puzzle.solved" : "page.puzzle.solution")}
          <span class="solution">{solutionOf(puzzle)}</span>
        </h2>
        <Words>
          <p class="task">{reasonOf(puzzle)}</p>
          <p class="remark">
            {joinSentences(ratingText, `${describeThemesAndRating(puzzle)}.`)}{" "}
            {layout.value === "desktop" ? proofOf(puzzle) : <GameLink />}
          </p>
        </Words>
        <Controls
          attempt={attempt}
          label={t(layout.value === "desktop" ? "page.puzzle.next" : "page.puzzle.skip")}
          onLeave={onNext}
        />
      </div>
    );
  if (!refutation) return <Task attempt={attempt} />;
  return (
    <div ref={box} class="teaching" data-wrong>
      <h2>{t("page.puzzle.wrong")}</h2>
      <Words>
        <p class="task">{attempt.refutationText}</p>
      </Words>
      <Controls attempt={attempt} label={t("page.retry")} onLeave={retry} />
    </div>
  );
}
