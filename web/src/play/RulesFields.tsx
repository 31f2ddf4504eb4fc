// The fields that choose a game and its options.
import { gameOf } from "../api/notation";
import type { Options } from "../api/types";
import { catalogue, defaultOptionsOf, isFourRows } from "../app/catalogue";
import { gameName } from "../app/names";
import { t, textFor } from "../app/texts";
import { Select } from "../ui/fields";
import { GameIcon } from "../ui/GameIcon";
import { Tagline } from "./Tagline";

export function rulesOf(game: string, options: Options): string {
  if (isFourRows(game)) return game;
  const changed = Object.entries(options).filter(([name, value]) => defaultOptionsOf(game)[name] !== value);
  return [game, changed.map((option) => option.join("=")).join(",")].filter(Boolean).join(":");
}

/** The games to choose from. The card of the chosen one describes its `rules`, options included. */
export function Cards(props: { rules: string; autofocus?: boolean; onChoose(game: string): void; onConfirm(): void }) {
  const { rules, autofocus = true, onChoose, onConfirm } = props;
  const chosen = gameOf(rules);
  return (
    <fieldset class="cards">
      <legend class="spoken">{t("page.game")}</legend>
      {catalogue.value.games.map(({ name }) => (
        <label key={name} class="card">
          <input
            type="radio"
            name="game"
            value={name}
            checked={name === chosen}
            data-autofocus={autofocus && name === chosen}
            onChange={() => onChoose(name)}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              event.preventDefault(); // or the button that opened the dialog would get the key
              onConfirm();
            }}
          />
          <GameIcon game={name} />
          <span>
            <b>{gameName(name)}</b>{" "}
            <small>
              <Tagline rules={name === chosen ? rules : name} />
            </small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function OptionFields({ options, onChange }: { options: Options; onChange(name: string, value: string): void }) {
  if (!options.pits) return null; // a four-row game has no options
  return (
    <div class="pairs">
      {catalogue.value.options.map(({ name, values }) => (
        <Select
          key={name}
          label={textFor(`option.${name}`)}
          value={options[name] ?? ""}
          values={values}
          nameOf={(value) => (/^\d+$/.test(value) ? value : textFor(`option.${name}.${value}`))}
          onChange={(value) => onChange(name, value)}
        />
      ))}
    </div>
  );
}
