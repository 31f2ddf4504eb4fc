import { useEffect, useState } from "preact/hooks";
import type { Puzzle } from "../api/puzzles";
import { messageOfError } from "../app/notices";
import { query } from "../app/router";
import { messages, t } from "../app/texts";
import { useTitle } from "../app/title";
import { Link } from "../ui/Button";
import { fetchPuzzles, rulesInAddress } from "./addresses";
import { choosePuzzle } from "./choose";
import { PuzzleTable } from "./PuzzleTable";

/** A message in place of a puzzle, with a link back to the list. */
function NoPuzzle({ text, urgent }: { text: string; urgent?: boolean }) {
  useTitle(t("page.nav.puzzles"));
  return (
    <main class="sheet dead-end">
      <h1>{t("page.nav.puzzles")}</h1>
      <p role={urgent ? "alert" : "status"}>{text}</p>
      <Link to="/puzzles" class="button is-primary">
        {t("page.puzzles.back")}
      </Link>
    </main>
  );
}

/** The puzzle at the address's position or, with none, the next of its mode. */
export function PuzzleScreen() {
  const [found, setFound] = useState<{ puzzle?: Puzzle; text?: string; errorMessage?: string }>({});
  useEffect(() => {
    const unmounted = new AbortController();
    const position = query().get("position");
    const slow = setTimeout(() => position && setFound({ text: t("page.puzzle.proving") }), 700);
    const search = position
      ? fetchPuzzles(rulesInAddress(), [position], unmounted.signal).then(([puzzle]) => ({ puzzle }))
      : choosePuzzle(unmounted.signal).then((text) => ({ text }));
    search
      .finally(() => clearTimeout(slow))
      .then(setFound, (error) => unmounted.signal.aborted || setFound({ errorMessage: messageOfError(error) }));
    return () => {
      clearTimeout(slow);
      unmounted.abort();
    };
  }, [messages.value.language]);
  const { puzzle, text, errorMessage } = found;
  if (puzzle) return <PuzzleTable puzzle={puzzle} />;
  return errorMessage || text ? <NoPuzzle text={errorMessage ?? text ?? ""} urgent={Boolean(errorMessage)} /> : null;
}
