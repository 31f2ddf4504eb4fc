import { gameOf } from "../api/notation";
import { catalogue } from "../app/catalogue";
import { everydayName } from "../app/names";
import { changeSettings, settings } from "../app/settings";
import { t } from "../app/texts";
import { Link } from "../ui/Button";
import { Select, Switch } from "../ui/fields";

/** The game and the stakes that the person last chose for playing people. */
export function chosenTerms() {
  const { lobbyGame, rated, setup } = settings.value;
  const known = catalogue.value.games.some(({ name }) => name === lobbyGame);
  return { rules: known ? lobbyGame : gameOf(setup.rules), rated: rated && Boolean(catalogue.value.account) };
}

export const GameSelect = () => (
  <Select
    label={t("host.game")}
    value={chosenTerms().rules}
    values={catalogue.value.games.map(({ name }) => name)}
    nameOf={everydayName}
    onChange={(lobbyGame) => changeSettings({ lobbyGame })}
  />
);

export function TermsFields() {
  const { rated } = chosenTerms();
  return (
    <>
      <GameSelect />
      {catalogue.value.account ? (
        <Switch
          label={t("host.rated")}
          note={t("host.rated.note")}
          on={rated}
          onChange={() => changeSettings({ rated: !rated })}
        />
      ) : (
        <Link to="/account">{t("host.rated.account")}</Link>
      )}
    </>
  );
}
