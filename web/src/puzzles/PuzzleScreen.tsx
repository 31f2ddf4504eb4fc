import { useEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import type { Practice, Puzzle } from "../api/puzzles";
import { messageOf } from "../app/notices";
import { addressOf, navigate, query } from "../app/router";
import { counted, messages, sentences, t } from "../app/texts";
import { useTitle } from "../app/title";
import { Link } from "../ui/Button";
import { fetchPuzzles, rulesInAddress, today } from "./addresses";
import { PuzzleTable } from "./PuzzleTable";

/** What stands in place of a puzzle, with the way back to the others. */
function Pause({ text, urgent }: { text: string; urgent?: boolean }) {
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

/** Has the address's mode choose a puzzle, and goes to it. It returns only why there is none. */
async function choose(abort: AbortSignal): Promise<string> {
  const given = (name: string) => query().get(name) ?? undefined;
  const choice = { mode: given("mode") ?? "run", theme: given("theme") };
  const question = { rules: rulesInAddress(), ...choice, after: given("after"), date: today() };
  const { next, warning, waiting } = await get<Practice>(addressOf("practice", question), abort);
  abort.throwIfAborted();
  if (next) {
    navigate(addressOf("/puzzle", { ...next, ...choice }), "replace");
    return "";
  }
  return warning || sentences(t("page.puzzles.noMore"), waiting > 0 && counted("page.puzzles.waiting", waiting));
}

/** The puzzle at the address's position or, with none, the next of its mode. */
export function PuzzleScreen() {
  const [found, setFound] = useState<{ puzzle?: Puzzle; text?: string; fault?: string }>({});
  useEffect(() => {
    const left = new AbortController();
    const position = query().get("position");
    const slow = setTimeout(() => position && setFound({ text: t("page.puzzle.proving") }), 700);
    const search = position
      ? fetchPuzzles(rulesInAddress(), [position], left.signal).then(([puzzle]) => ({ puzzle }))
      : choose(left.signal).then((text) => ({ text }));
    search
      .finally(() => clearTimeout(slow))
      .then(setFound, (error) => left.signal.aborted || setFound({ fault: messageOf(error) }));
    return () => left.abort();
  }, [messages.value.language]);
  const { puzzle, text, fault } = found;
  if (puzzle) return <PuzzleTable puzzle={puzzle} />;
  return fault || text ? <Pause text={fault ?? text ?? ""} urgent={Boolean(fault)} /> : null;
}
