import { useState } from "preact/hooks";
import type { Imported } from "../api/study";
import { joinSentences, plural, t } from "../app/texts";
import { Button } from "../ui/Button";

/** The result of importing one file. */
export interface Outcome {
  name: string;
  answer?: Imported;
  errorMessage?: string;
}

const problemsAtATime = 200;

export function OutcomeOf({ name, answer, errorMessage }: Outcome) {
  const [shown, setShown] = useState(problemsAtATime);
  const problems = answer?.problems ?? [];
  const unlisted = (answer?.failed ?? 0) - problems.filter(({ kind }) => kind === "error").length;
  // An archive has a place for puzzles whether or not any were ever tried.
  const puzzles = answer?.archive && !answer.puzzles ? undefined : answer?.puzzles;
  return (
    <div class="imported">
      {name && <bdi>{name}</bdi>}
      {errorMessage && <p class="fault">{errorMessage}</p>}
      {answer && (
        <b>
          {joinSentences(
            (answer.imported > 0 || (answer.held === 0 && puzzles === undefined)) &&
              plural("page.import.saved", answer.imported),
            answer.duplicates > 0 && plural("page.import.known", answer.duplicates),
            answer.updated !== undefined && t("import.updated", { count: answer.updated }),
            answer.failed > 0 && plural("page.import.failed", answer.failed),
            answer.held > 0 && plural("page.import.held", answer.held),
            puzzles !== undefined && plural("puzzles.imported", puzzles),
            answer.events !== undefined && t("page.import.events", { count: answer.events }),
            answer.archive === true && t("import.archive"),
          )}
        </b>
      )}
      {problems.length > 0 && (
        <ul>
          {problems.slice(0, shown).map(({ game, kind, message }, index) => (
            <li key={index} data-kind={kind}>
              {t(kind === "warning" ? "page.import.warning" : "page.import.error", { game, message })}
            </li>
          ))}
        </ul>
      )}
      {problems.length > shown && <Button label={t("page.showMore")} onClick={() => setShown(shown * 2)} />}
      {problems.length <= shown && unlisted > 0 && <small>{t("page.import.unlisted", { count: unlisted })}</small>}
    </div>
  );
}
