import { useEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import type { Puzzle } from "../api/puzzles";
import { route } from "../api/routes";
import { messageOfError } from "../app/notices";
import { addressOf, navigate, query } from "../app/router";
import { asSentence, joinSentences, messages, plural, t } from "../app/texts";
import { useTitle } from "../app/title";
import { Link } from "../ui/Button";
import { fetchPuzzles, rulesInAddress, today } from "./addresses";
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

/** Goes to the next puzzle of the mode in the address. If there is none, it returns the reason. */
async function choose(abort: AbortSignal): Promise<string> {
  const given = (name: string) => query().get(name) ?? undefined;
  const choice = { mode: given("mode") ?? "run", theme: given("theme") };
  const request = { rules: rulesInAddress(), ...choice, after: given("after"), date: today() };
  const { next, warning, waiting } = await get(route("practice", request), abort);
  abort.throwIfAborted();
  if (next) {
    navigate(addressOf("/puzzle", { ...next, ...choice }), "replace");
    return "";
  }
  return (
    asSentence(warning) ||
    joinSentences(t("page.puzzles.noMore"), waiting > 0 && plural("page.puzzles.waiting", waiting))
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
      : choose(unmounted.signal).then((text) => ({ text }));
    search
      .finally(() => clearTimeout(slow))
      .then(setFound, (error) => unmounted.signal.aborted || setFound({ errorMessage: messageOfError(error) }));
    return () => unmounted.abort();
  }, [messages.value.language]);
  const { puzzle, text, errorMessage } = found;
  if (puzzle) return <PuzzleTable puzzle={puzzle} />;
  return errorMessage || text ? <NoPuzzle text={errorMessage ?? text ?? ""} urgent={Boolean(errorMessage)} /> : null;
}
