import { Search } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ask } from "../api/client";
import type { Mistakes, Tally } from "../api/puzzles";
import { showError } from "../app/notices";
import { addressOf } from "../app/router";
import { joinSentences, plural, t } from "../app/texts";
import { PlayerChoice } from "../games/Filters";
import { Button, Link } from "../ui/Button";

/** Finds the mistakes in the library's games, and leads to them. */
export function OwnPuzzles({ rules, tally, onFound }: { rules: string; tally: Tally; onFound(): void }) {
  const [player, setPlayer] = useState("");
  const [state, setState] = useState<Mistakes | "searching">();
  const left = useMemo(() => new AbortController(), []);
  useEffect(() => () => left.abort(), []);
  const search = async () => {
    setState("searching");
    const found = await ask("mistakes", { rules, player }, left.signal).catch((error) => {
      if (!left.signal.aborted) showError(error);
      return undefined;
    });
    setState(found);
    onFound();
  };
  const outcome = (found: Mistakes) =>
    found.games === 0
      ? t("page.puzzles.own.none")
      : joinSentences(
          plural("page.puzzles.own.searched", found.games),
          plural("page.puzzles.own.found", found.found),
          found.left > 0 && plural("page.puzzles.own.left", found.left),
        );
  return (
    <>
      <h2>{t("page.puzzles.own")}</h2>
      <div class="toolbar">
        <PlayerChoice value={player} anyone={t("page.puzzles.own.me")} onChange={setPlayer} />
        <Button icon={Search} label={t("page.puzzles.own.find")} disabled={state === "searching"} onClick={search} />
        {tally.count > 0 && (
          <Link to={addressOf("/puzzle", { rules, mode: "own" })} class="button is-primary">
            {t("page.puzzles.own.solve", { solved: tally.solved, total: tally.count })}
          </Link>
        )}
      </div>
      <p class="remark" role="status">
        {state === "searching" ? t("page.puzzles.own.searching") : state ? outcome(state) : t("page.puzzles.own.note")}
      </p>
    </>
  );
}
