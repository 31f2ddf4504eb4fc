import { catalogue } from "../app/catalogue";
import { t } from "../app/texts";
import { Select } from "../ui/fields";
import { rulesName } from "./labels";

/** The named games, and any other rules that an address has named. Each shows how many of its puzzles are picked. */
export function GameChoice(props: { rules: string; picks?: Map<string, string[]>; onChange(rules: string): void }) {
  const { rules, picks, onChange } = props;
  const values = [...new Set([...catalogue.value.games.map(({ name }) => name), ...(picks?.keys() ?? []), rules])];
  const nameOf = (game: string) => {
    const picked = picks?.get(game)?.length;
    return picked ? `${rulesName(game)} (${picked})` : rulesName(game);
  };
  return <Select label={t("page.game")} value={rules} values={values} nameOf={nameOf} onChange={onChange} />;
}
