import { BookOpen, ChevronDown } from "lucide";
import { gameOf } from "../api/notation";
import { everydayName, gameName, isCustom } from "../app/names";
import { t } from "../app/texts";
import { Button } from "../ui/Button";
import { GameIcon } from "../ui/GameIcon";
import { Icon } from "../ui/Icon";

/** The game's name, as a button whose `purpose` is to choose another. */
export function GameTitle(props: { rules: string; purpose: string; onChoose(): void; onRules?(): void }) {
  const { rules, purpose, onChoose, onRules } = props;
  return (
    <div class="title">
      <h1>
        <button type="button" class="chooser" aria-haspopup="dialog" title={purpose} onClick={onChoose}>
          <GameIcon game={gameOf(rules)} />
          <span>
            {everydayName(rules)}{" "}
            {everydayName(rules) !== gameName(rules) && <span class="also">{gameName(rules)}</span>}{" "}
            <small>{isCustom(rules) ? t("page.customRules") : purpose}</small>
          </span>
          <Icon shape={ChevronDown} />
        </button>
      </h1>
      {onRules && <Button look="icon" icon={BookOpen} label={t("page.rules")} onClick={onRules} />}
    </div>
  );
}
