import { Pencil, Printer, School } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Puzzle } from "../api/puzzles";
import { catalogue, isFourRows } from "../app/catalogue";
import { messageOfError } from "../app/notices";
import { linkTo } from "../app/router";
import { joinSentences, messages, plural, t } from "../app/texts";
import { useTitle } from "../app/title";
import { ErrorScreen } from "../shell/ErrorScreen";
import { Button, Link } from "../ui/Button";
import { Copyable } from "../ui/Copyable";
import { Icon } from "../ui/Icon";
import { fetchPuzzles, setAddress, setInAddress } from "./addresses";
import { Diagram } from "./Diagram";
import { continuationOf, describeThemesAndRating, proofOf, reasonOf, rulesName, solutionOf } from "./labels";

/** The set of puzzles listed in the address. Its answers are seen only in print, on a page of their own. */
export function SetScreen() {
  const given = useMemo(setInAddress, []);
  const [found, setFound] = useState<{ puzzles?: Puzzle[]; errorMessage?: string }>({});
  const title = given.title || t("page.puzzles.set");
  useTitle(title);
  useEffect(() => {
    const unmounted = new AbortController();
    // A long link may have been cut short, and a whole position ends with the side to move.
    const complete = given.positions.filter((position) => /[SN]$/i.test(position));
    fetchPuzzles(given.rules, complete, unmounted.signal).then(
      (puzzles) => setFound({ puzzles }),
      (error) => unmounted.signal.aborted || setFound({ errorMessage: messageOfError(error) }),
    );
    return () => unmounted.abort();
  }, [messages.value.language]);
  const { puzzles, errorMessage } = found;
  if (errorMessage) return <ErrorScreen message={errorMessage} />;
  if (!puzzles)
    return (
      <main class="sheet">
        <h1 dir="auto">{title}</h1>
        <p class="lead" role="status">
          {t("page.puzzles.loading")}
        </p>
      </main>
    );

  const set = { ...given, positions: puzzles.map(({ position }) => position) };
  const missing = given.positions.length - puzzles.length;
  return (
    <main class="sheet puzzles set printed">
      <h1 dir="auto">{title}</h1>
      <p class="lead">
        {joinSentences(
          `${rulesName(set.rules)} · ${plural("puzzles.count", puzzles.length)}.`,
          missing > 0 && plural("page.puzzles.lost", missing),
          t(isFourRows(set.rules) ? "page.puzzles.reading.four" : "page.puzzles.reading"),
          puzzles.some(({ goal, claim }) => goal === "gain" && !claim) && t("page.puzzle.find.gain"),
        )}
      </p>
      <div class="toolbar">
        {puzzles.length > 0 && (
          <Link to={setAddress("/puzzle", set, set.positions[0])} class="button is-primary">
            {t("page.puzzles.solve")}
          </Link>
        )}
        <Button icon={Printer} label={t("page.puzzles.print")} onClick={() => print()} />
        <Link to={setAddress("/pick", set)} class="button is-plain">
          <Icon shape={Pencil} />
          {t("page.puzzles.change")}
        </Link>
        {catalogue.value.account && !catalogue.value.pupil && puzzles.length > 0 && (
          <Link to={setAddress("/clubs", set)} class="button is-plain">
            <Icon shape={School} />
            {t("page.puzzles.homework")}
          </Link>
        )}
        <Copyable label={t("page.share.link")} text={linkTo(setAddress("/set", set))} />
      </div>
      <ol class="diagrams">
        {puzzles.map((puzzle, index) => (
          <li key={puzzle.position}>
            <Link to={setAddress("/puzzle", set, puzzle.position)} class="card">
              <b>{`${index + 1}. ${puzzle.task}`}</b>
              <Diagram puzzle={puzzle} />
            </Link>
          </li>
        ))}
      </ol>
      <section class="answers">
        <h2 dir="auto">{`${title} · ${t("puzzles.answers")}`}</h2>
        <p>{t("page.puzzles.replies")}</p>
        <ol>
          {puzzles.map((puzzle) => (
            <li key={puzzle.position}>
              <b>{solutionOf(puzzle)}</b>
              {puzzle.continuation && ` → ${continuationOf(puzzle)}`}
              <p>{reasonOf(puzzle)}</p>
              <small>{`${describeThemesAndRating(puzzle)}. ${proofOf(puzzle)}`}</small>
            </li>
          ))}
        </ol>
      </section>
    </main>
  );
}
