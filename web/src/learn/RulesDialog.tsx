import { GraduationCap, Lightbulb } from "lucide";
import { cellsIn, gameOf } from "../api/notation";
import { route } from "../api/routes";
import type { Course } from "../api/types";
import { effectiveOptions, presetOf } from "../app/catalogue";
import { gameName } from "../app/names";
import { t } from "../app/texts";
import { showsParity } from "../table/boardState";
import { Link } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useFetch } from "../ui/useFetch";

export type Start = "" | "shuffled" | "set-up";

export const rulesPath = (rules: string, start: Start = "") => route("rules", { rules, start });

/** How a game began, for what is said of its rules. */
export function startOf({ rules, start, shuffled }: { rules: string; start: string; shuffled?: boolean }): Start {
  const [cells, preset] = [start.split("-").slice(0, -1), presetOf(rules)];
  const usualCell = (slot: number) =>
    preset?.fourRows ? cellsIn(preset.start)[slot] : slot < cells.length - 2 ? effectiveOptions(rules).seeds : "0";
  const usual = cells.every((cell, slot) => cell === usualCell(slot));
  return usual ? "" : shuffled ? "shuffled" : "set-up";
}

export const Summary = ({ sentences }: { sentences: string[] }) => (
  <ul class="summary">
    {sentences.map((sentence) => (
      <li key={sentence}>{sentence}</li>
    ))}
  </ul>
);

export const Tips = ({ tips }: Pick<Course, "tips">) => (
  <ul class="tips">
    {tips.map(({ title, text }) => (
      <li key={title}>
        <Icon shape={Lightbulb} />
        <p>
          <b>{title}</b> {text}
        </p>
      </li>
    ))}
  </ul>
);

/** The rules in force, and the strategy tips of their game. */
export function RulesDialog({
  rules,
  start,
  offerLesson,
  onClose,
}: {
  rules: string;
  start?: Start;
  offerLesson?: boolean;
  onClose(): void;
}) {
  const { answer, errorMessage } = useFetch(rulesPath(rules, start));
  const tips = answer?.tips.length ? answer.tips : undefined;
  const offer = (
    <Link to={`/learn/${gameOf(rules)}`} class="button is-primary">
      <Icon shape={GraduationCap} />
      {t("page.takeLesson")}
    </Link>
  );
  return (
    <Dialog title={t("page.rulesOf", { game: gameName(rules) })} wide footer={offerLesson && offer} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys can only scroll what holds the focus */}
      <div class="prose" tabIndex={0}>
        {answer ? <Summary sentences={answer.summary} /> : errorMessage}
        {showsParity(rules) && <p>{t("page.odd")}</p>}
        {tips && <h3>{t("page.tips")}</h3>}
        {tips && <Tips tips={tips} />}
      </div>
    </Dialog>
  );
}
