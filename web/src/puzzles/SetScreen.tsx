import { Pencil, Printer } from "lucide";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Puzzle } from "../api/puzzles";
import { messageOf } from "../app/notices";
import { linkTo } from "../app/router";
import { counted, sentences, t } from "../app/texts";
import { useTitle } from "../app/title";
import { DeadEnd } from "../shell/DeadEnd";
import { Button, Link } from "../ui/Button";
import { Copyable } from "../ui/Copyable";
import { Icon } from "../ui/Icon";
import { fetchPuzzles, setAddress, setInAddress } from "./addresses";
import { Diagram } from "./Diagram";
import { nameOfRules, solutionOf, taskOf, traitsOf } from "./words";

/** The set that the address spells out. Its answers are seen only in print, on a page of their own. */
export function SetScreen() {
  const given = useMemo(setInAddress, []);
  const [found, setFound] = useState<{ puzzles?: Puzzle[]; fault?: string }>({});
  const title = given.title || t("page.puzzles.set");
  useTitle(title);
  useEffect(() => {
    const left = new AbortController();
    // A long link may have been cut short, and a whole position ends with the side to move.
    const whole = given.positions.filter((position) => /[SN]$/i.test(position));
    fetchPuzzles(given.rules, whole, left.signal).then(
      (puzzles) => setFound({ puzzles }),
      (error) => left.signal.aborted || setFound({ fault: messageOf(error) }),
    );
    return () => left.abort();
  }, []);
  const { puzzles, fault } = found;
  if (fault) return <DeadEnd message={fault} />;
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
  const lost = given.positions.length - puzzles.length;
  return (
    <main class="sheet puzzles set">
      <h1 dir="auto">{title}</h1>
      <p class="lead">
        {sentences(
          `${nameOfRules(set.rules)} · ${counted("puzzles.count", puzzles.length)}.`,
          lost > 0 && counted("page.puzzles.lost", lost),
          t("page.puzzles.reading"),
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
        <Copyable label={t("page.share.link")} text={linkTo(setAddress("/set", set))} />
      </div>
      <ol class="diagrams">
        {puzzles.map((puzzle, index) => (
          <li key={puzzle.position}>
            <Link to={setAddress("/puzzle", set, puzzle.position)} class="card">
              <b>{`${index + 1}. ${taskOf(puzzle)}`}</b>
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
              <b>{solutionOf(puzzle)}</b> <small>{traitsOf(puzzle)}</small>
            </li>
          ))}
        </ol>
      </section>
    </main>
  );
}
