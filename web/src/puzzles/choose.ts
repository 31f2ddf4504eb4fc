import { get } from "../api/client";
import { route } from "../api/routes";
import { isGuest } from "../app/catalogue";
import { addressOf, navigate, query } from "../app/router";
import { asSentence, joinSentences, plural, t } from "../app/texts";
import { rulesInAddress, today } from "./addresses";
import { saveWaitingResults } from "./results";
import { forgetOldAttempts, readAttempt, storeAttempt, storedRuns } from "./storedAttempts";

/**
 * Goes to the next puzzle of the mode in the address, or back to the one that its run was left at. If there is none,
 * it returns the reason.
 */
export async function choosePuzzle(abort: AbortSignal): Promise<string> {
  const given = (name: string) => query().get(name) ?? undefined;
  const rules = rulesInAddress();
  const choice = { mode: given("mode") ?? "run", theme: given("theme") };
  const runKey = storedRuns.keyOf(`${rules} ${choice.mode} ${choice.theme ?? ""}`);
  const isRun = choice.mode === "run" || choice.mode === "theme";
  const current = isRun && !given("after") ? storedRuns.get(runKey) : undefined;
  const open = (puzzle: NonNullable<typeof current>) => {
    navigate(addressOf("/puzzle", { ...puzzle, ...choice }), "replace");
    return "";
  };
  if (current && readAttempt(current) && !readAttempt(current)?.end) return open(current);

  // A guest has no progress that would move the run on.
  const after = given("after") ?? (isGuest() ? current?.position : undefined);
  await saveWaitingResults();
  const { next, warning, waiting } = await get(route("practice", { rules, ...choice, after, date: today() }), abort);
  abort.throwIfAborted();
  if (!next)
    return (
      asSentence(warning) ||
      joinSentences(t("page.puzzles.noMore"), waiting > 0 && plural("page.puzzles.waiting", waiting))
    );
  // A puzzle that is offered again starts afresh. The daily one stays as it was left.
  const earlier = readAttempt(next);
  if (!earlier || (choice.mode !== "daily" && (earlier.end || earlier.failed))) storeAttempt(next, { played: "" });
  if (isRun) storedRuns.put(runKey, next);
  forgetOldAttempts();
  return open(next);
}
