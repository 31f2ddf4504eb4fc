import { catalogue } from "../app/catalogue";
import { t } from "../app/texts";
import { Select } from "../ui/fields";
import { rulesName } from "./labels";

/** The named games, and any other rules that an address has named. */
export function GameChoice({ rules, onChange }: { rules: string; onChange(rules: string): void }) {
  const values = [...new Set([...catalogue.value.games.map(({ name }) => name), rules])];
  return <Select label={t("page.game")} value={rules} values={values} nameOf={rulesName} onChange={onChange} />;
}
