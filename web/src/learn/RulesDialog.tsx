import { GraduationCap, Lightbulb } from "lucide";
import { gameOf } from "../api/notation";
import type { Lesson, RulesSummary } from "../api/types";
import { gameName } from "../app/names";
import { t } from "../app/texts";
import { Link } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useAnswer } from "../ui/useAnswer";

export const Summary = ({ sentences }: { sentences: string[] }) => (
  <ul class="summary">
    {sentences.map((sentence) => (
      <li key={sentence}>{sentence}</li>
    ))}
  </ul>
);

export const Tips = ({ tips }: Pick<Lesson, "tips">) => (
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
  offerLesson,
  onClose,
}: {
  rules: string;
  offerLesson?: boolean;
  onClose(): void;
}) {
  const { answer, fault } = useAnswer<RulesSummary>(`rules?rules=${encodeURIComponent(rules)}`);
  const lesson = useAnswer<Lesson>(`lessons/${gameOf(rules)}`).answer;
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
        {answer ? <Summary sentences={answer.summary} /> : fault}
        {lesson && <h3>{t("page.tips")}</h3>}
        {lesson && <Tips tips={lesson.tips} />}
      </div>
    </Dialog>
  );
}
