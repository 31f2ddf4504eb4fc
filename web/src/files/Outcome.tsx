import { useState } from "preact/hooks";
import type { Imported } from "../api/study";
import { counted, sentences, t } from "../app/texts";
import { Button } from "../ui/Button";

/** What became of one file. */
export interface Outcome {
  name: string;
  answer?: Imported;
  fault?: string;
}

const problemsAtATime = 200;

export function OutcomeOf({ name, answer, fault }: Outcome) {
  const [shown, setShown] = useState(problemsAtATime);
  const problems = answer?.problems ?? [];
  const unlisted = (answer?.failed ?? 0) - problems.filter(({ kind }) => kind === "error").length;
  return (
    <div class="imported">
      {name && <bdi>{name}</bdi>}
      {fault && <p class="fault">{fault}</p>}
      {answer?.puzzles !== undefined && <b>{counted("puzzles.imported", answer.puzzles)}</b>}
      {answer && answer.puzzles === undefined && (
        <b>
          {sentences(
            (answer.imported > 0 || answer.held === 0) && counted("page.import.saved", answer.imported),
            answer.duplicates > 0 && counted("page.import.known", answer.duplicates),
            answer.failed > 0 && counted("page.import.failed", answer.failed),
            answer.held > 0 && counted("page.import.held", answer.held),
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
