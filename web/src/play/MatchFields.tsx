import { gameOf } from "../api/notation";
import type { Setup } from "../api/types";
import { effectiveOptions } from "../app/catalogue";
import { t } from "../app/texts";
import { SegmentedControl, Select, Switch } from "../ui/fields";

type Terms = Pick<Setup, "match" | "swap">;
type Kind = NonNullable<Setup["match"]>["kind"] | "none";

const lengths = ["2", "3", "4", "5", "6", "7", "8", "9"];

const hasRounds = (rules: string) => (effectiveOptions(rules).relay ?? "no") !== "no";

/** The usual match of a kind under some rules, if they have one. Mangala's official match has five sets. */
export function usualMatch(rules: string, kind: Kind = "none"): Setup["match"] {
  if (kind === "sets") return { kind, sets: gameOf(rules) === "mangala" ? 5 : 2 };
  return kind === "rounds" && hasRounds(rules) ? { kind } : undefined;
}

export function MatchFields({ rules, terms, onChange }: { rules: string; terms: Terms; onChange(terms: Terms): void }) {
  const { match, swap = false } = terms;
  const kinds: Kind[] = ["none", "sets", ...(hasRounds(rules) || match?.kind === "rounds" ? ["rounds" as const] : [])];
  return (
    <>
      <SegmentedControl
        label={t("page.match")}
        value={match?.kind ?? "none"}
        values={kinds}
        nameOf={(kind) => t(`page.match.kind.${kind}`)}
        onChange={(kind) => onChange({ match: usualMatch(rules, kind) })}
      />
      {match && (
        <div class="pairs match-terms">
          {match.kind === "sets" && (
            <Select
              label={t("page.match.length")}
              value={String(match.sets)}
              values={[...new Set([...lengths, String(match.sets)])]}
              nameOf={(sets) => sets}
              onChange={(sets) => onChange({ match: { kind: "sets", sets: Number(sets) } })}
            />
          )}
          <small>{t(`page.match.note.${match.kind}`)}</small>
        </div>
      )}
      <Switch label={t("page.swap")} note={t("page.swap.note")} on={swap} onChange={() => onChange({ swap: !swap })} />
    </>
  );
}
