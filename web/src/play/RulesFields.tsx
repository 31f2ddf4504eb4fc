// The fields that choose a game and its options.
import type { Options } from "../api/types";
import { catalogue, defaultOptionsOf } from "../app/catalogue";
import { gameName, tagline } from "../app/names";
import { t, textFor } from "../app/texts";
import { Select } from "../ui/fields";
import { GameIcon } from "../ui/GameIcon";

export function rulesOf(game: string, options: Options): string {
  const changed = Object.entries(options).filter(([name, value]) => defaultOptionsOf(game)[name] !== value);
  return [game, changed.map((option) => option.join("=")).join(",")].filter(Boolean).join(":");
}

export function Cards({ chosen, onChoose }: { chosen: string; onChoose(game: string): void }) {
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
            data-autofocus={name === chosen}
            onChange={() => onChoose(name)}
          />
          <GameIcon game={name} />
          <span>
            <b>{gameName(name)}</b> <small>{tagline(name)}</small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function OptionFields({ options, onChange }: { options: Options; onChange(name: string, value: string): void }) {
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
