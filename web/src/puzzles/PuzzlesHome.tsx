import { CalendarDays, Check, ChevronRight, FileUp, type IconNode, Printer, RotateCcw, TrendingUp } from "lucide";
import { useEffect, useState } from "preact/hooks";
import type { Tally } from "../api/puzzles";
import { route } from "../api/routes";
import { isGuest } from "../app/catalogue";
import { addressOf } from "../app/router";
import { changeSettings } from "../app/settings";
import { asSentence, joinSentences, plural, t, textFor } from "../app/texts";
import { useTitle } from "../app/title";
import { ExportEverything } from "../files/ExportEverything";
import { importCount, openImportDialog } from "../files/importInput";
import { ErrorScreen } from "../shell/ErrorScreen";
import { useAddress } from "../study/useStudy";
import { Button, Link } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";
import { rulesInAddress, today } from "./addresses";
import { GameChoice } from "./GameChoice";
import { themeName } from "./labels";
import { OwnPuzzles } from "./OwnPuzzles";
import { saveWaitingResults } from "./results";

/** How often the counts are fetched again, since failed puzzles fall due while the screen is open. */
const refreshEvery = 60_000;

function ModeCard(props: { to: string; icon?: IconNode; name: string; note: string; tally?: Tally; done?: boolean }) {
  return (
    <Link to={props.to} class="card">
      {props.icon && <Icon shape={props.icon} />}
      <span>
        <b>{props.name}</b> <small>{props.note}</small> {props.tally && <small>{solvedOf(props.tally)}</small>}
      </span>
      {props.done ? (
        <span class="learned" role="img" aria-label={t("page.puzzle.solved")}>
          <Icon shape={Check} />
        </span>
      ) : (
        <Icon shape={ChevronRight} />
      )}
    </Link>
  );
}

const solvedOf = ({ solved, count }: Tally) => t("page.puzzles.tally", { solved, total: count });

export function PuzzlesHome() {
  const [rules, setRules] = useState(rulesInAddress);
  const [refreshes, setRefreshes] = useState(0);
  const refresh = () => setRefreshes((count) => count + 1);
  const version = `${importCount.value} ${refreshes}`;
  const { answer, errorMessage } = useFetch(route("practice", { rules, date: today() }), version);
  useTitle(t("page.nav.puzzles"));
  useAddress(addressOf("/puzzles", { rules }));
  useEffect(() => {
    void saveWaitingResults().then((sent) => sent && refresh());
    const timer = setInterval(refresh, refreshEvery);
    return () => clearInterval(timer);
  }, []);
  if (!answer) return errorMessage ? <ErrorScreen message={errorMessage} /> : null;

  const choose = (name: string) => {
    setRules(name);
    changeSettings({ puzzles: name });
  };
  const modeAddress = (mode: string, theme?: string) => addressOf("/puzzle", { rules, mode, theme });
  const { due, waiting, warning } = answer;
  return (
    <main class="sheet puzzles">
      <h1>{t("page.nav.puzzles")}</h1>
      <p class="lead">{t("page.puzzles.lead")}</p>
      <div class="toolbar">
        <GameChoice rules={rules} onChange={choose} />
        {!isGuest() && (
          <p class="standing">
            <b>{t("page.puzzles.rating", { rating: answer.rating })}</b> <small>{solvedOf(answer.puzzles)}</small>
          </p>
        )}
      </div>
      {warning && (
        <p class="fault" role="alert">
          {asSentence(warning)}
        </p>
      )}
      <div class="lessons">
        <ModeCard
          to={modeAddress("daily")}
          icon={CalendarDays}
          name={t("page.puzzles.daily")}
          note={t("page.puzzles.daily.note")}
          done={answer.dailySolved}
        />
        <ModeCard
          to={modeAddress("run")}
          icon={TrendingUp}
          name={t("page.puzzles.run")}
          note={t("page.puzzles.run.note")}
        />
        {!isGuest() && (
          <ModeCard
            to={modeAddress("again")}
            icon={RotateCcw}
            name={t("page.puzzles.again")}
            note={
              joinSentences(
                due > 0 && plural("page.puzzles.due", due),
                waiting > 0 && plural("page.puzzles.waiting", waiting),
              ) || t("page.puzzles.again.note")
            }
          />
        )}
        <ModeCard
          to={addressOf("/pick", { rules })}
          icon={Printer}
          name={t("page.puzzles.pick")}
          note={t("page.puzzles.pick.note")}
        />
      </div>
      {answer.themes.length > 0 && <h2>{t("page.puzzles.themes")}</h2>}
      <div class="lessons themes">
        {answer.themes.map((tally) => (
          <ModeCard
            key={tally.theme}
            to={modeAddress("theme", tally.theme)}
            name={themeName(tally.theme)}
            note={textFor(`page.puzzles.theme.${tally.theme}`)}
            tally={tally}
          />
        ))}
      </div>
      {!isGuest() && (
        <>
          <OwnPuzzles key={rules} rules={rules} tally={answer.own} onFound={refresh} />
          <h2>{t("page.puzzles.progress")}</h2>
          <div class="toolbar">
            <ExportEverything />
            <Button icon={FileUp} label={t("page.import")} onClick={() => openImportDialog()} />
          </div>
        </>
      )}
      <p>
        <small>{t("page.puzzles.computed")}</small>
      </p>
    </main>
  );
}
