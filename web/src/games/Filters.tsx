import { useRef } from "preact/hooks";
import type { Player } from "../api/types";
import { catalogue } from "../app/catalogue";
import { gameName, human, playerName } from "../app/names";
import { query } from "../app/router";
import { t, textFor } from "../app/texts";
import { importCount } from "../files/importInput";
import { Select, TextField } from "../ui/fields";
import { useFetch } from "../ui/useFetch";

const fields = ["q", "player", "rules", "result", "from", "to"] as const;

export type Search = Record<(typeof fields)[number], string>;

export const searchInAddress = () =>
  Object.fromEntries(fields.map((field) => [field, query().get(field) ?? ""])) as Search;

/** Stands for the person's own seats in the games that they played in Sower, with a name or without. */
export const me = "@me";

/** Someone with no name has a key such as "@expert". */
export function titleOf({ key, name }: Pick<Player, "key" | "name">): string {
  if (name || !key.startsWith("@")) return name || key;
  return [`@${human}`, "@uci"].includes(key) ? t("page.unnamed") : playerName(key.slice(1));
}

/** A choice among the library's players. `anyone` names the choice of none. */
export function PlayerChoice(props: { value: string; anyone: string; onChange(player: string): void }) {
  const players = useFetch("players", importCount.value).answer?.players ?? [];
  return <PlayerSelect {...props} players={players} />;
}

function PlayerSelect(props: { players: Player[]; value: string; anyone: string; onChange(player: string): void }) {
  const { players, value, anyone, onChange } = props;
  const known = (key: string) => players.find((player) => player.key === key) ?? { key, name: "" };
  return (
    <Select
      label={t("page.filter.player")}
      value={value}
      values={[...new Set(["", ...players.map(({ key }) => key).sort(), value])]}
      nameOf={(key) => (key ? titleOf(known(key)) : anyone)}
      onChange={onChange}
    />
  );
}

export function Filters({
  search,
  players,
  onChange,
}: {
  search: Search;
  players: Player[];
  onChange(search: Search): void;
}) {
  const set = (field: keyof Search) => (value: string) => onChange({ ...search, [field]: value });
  const any = t("page.filter.any");
  const results = search.player ? ["win", "loss"] : ["south", "north"];
  const active = fields.slice(1).filter((field) => search[field]).length;
  return (
    <div class="filters">
      <TextField label={t("page.search")} type="search" value={search.q} maxLength={200} onChange={set("q")} />
      <details open={useRef(active > 0).current}>
        <summary>{t("page.filters") + (active > 0 ? ` (${active})` : "")}</summary>
        <div>
          <PlayerSelect
            players={players}
            value={search.player}
            anyone={any}
            onChange={(player) =>
              onChange({ ...search, player, result: ["draw", "open"].includes(search.result) ? search.result : "" })
            }
          />
          <Select
            label={t("page.game")}
            value={search.rules}
            values={["", ...catalogue.value.games.map(({ name }) => name)]}
            nameOf={(name) => (name ? gameName(name) : any)}
            onChange={set("rules")}
          />
          <Select
            label={t("page.filter.result")}
            value={search.result}
            values={["", ...results, "draw", "open"]}
            nameOf={(result) => (result ? textFor(`page.filter.${result}`) : any)}
            onChange={set("result")}
          />
          <TextField label={t("page.filter.from")} type="date" value={search.from} onChange={set("from")} />
          <TextField label={t("page.filter.to")} type="date" value={search.to} onChange={set("to")} />
        </div>
      </details>
    </div>
  );
}
