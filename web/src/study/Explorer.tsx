// For each move: what is known of its value, and how the library's games went on from it.

import { signal } from "@preact/signals";
import { Star } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { post } from "../api/client";
import { hasFourRows } from "../api/notation";
import type { Exploration, ExploredMove } from "../api/puzzles";
import type { Analysis } from "../api/study";
import type { View } from "../api/types";
import { isGuest } from "../app/catalogue";
import { formatNumber, formatPercent } from "../app/format";
import { describeWinner } from "../app/names";
import { messageOfError } from "../app/notices";
import { addressOf } from "../app/router";
import { joinSentences, messages, plural, t } from "../app/texts";
import { type Side, sides } from "../board/slots";
import { importCount } from "../files/importInput";
import { formatDate, playerNames } from "../games/Entry";
import { PlayerChoice } from "../games/Filters";
import { moveLabel } from "../table/boardState";
import { Link } from "../ui/Button";
import { Select } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { type RankedMove, rankMoves, standingAfter } from "./merit";
import type { Study } from "./study";
import { decisiveOutcome, describeValue, formatBounds, formatValue, hasUsefulBounds, isExact, leadOf } from "./values";

const listSizes = { few: 5, most: 200 };

/** The player whose games are counted. It is global, so that it survives following a link to one of those games. */
const playerFilter = signal<{ player: string; side: Side | "" }>({ player: "", side: "" });

/** A proven value is solid, proven bounds are outlined, and an estimate is faint. The colour repeats the sign. */
function MoveValue({ value: known, analysed }: RankedMove) {
  if (!known) return <span class="worth">…</span>;
  const bounded = known.certainty === "bounds" && !known.outcome && (!analysed || hasUsefulBounds(known));
  const bounds = formatBounds(known);
  const words = bounded ? t("page.sure.bounds", bounds) : describeValue(known);
  return (
    <span
      class="worth"
      data-certainty={bounded ? "bounds" : isExact(known) ? "exact" : "estimate"}
      data-standing={standingAfter(known)}
      role="img"
      aria-label={words}
      title={words}
    >
      {bounded ? `${bounds.lower}…${bounds.upper}` : formatValue(known)}
    </span>
  );
}

function Results({ move }: { move: ExploredMove }) {
  const { south, draws, north } = move;
  if (south + draws + north === 0) return null;
  const words = t("page.explorer.results", { south, draws, north });
  return (
    <span class="results" role="img" aria-label={words} title={words}>
      {Object.entries({ south, draws, north }).map(
        ([name, count]) =>
          count > 0 && (
            <span key={name} class={name} style={{ flexGrow: count }}>
              {4 * count >= south + draws + north && formatPercent((100 * count) / (south + draws + north))}
            </span>
          ),
      )}
    </span>
  );
}

/** How a move compares with the best one, in words. */
function compare({ move, value }: RankedMove, analysis: Analysis | undefined): string {
  if (move === analysis?.best) return t("page.bestMove");
  if (!analysis || !value || decisiveOutcome(value) || decisiveOutcome(analysis.value)) return "";
  const loss = leadOf(analysis.value) - leadOf(value);
  return loss > 0 && value.chance === undefined ? plural("page.explorer.worse", loss) : "";
}

export function Explorer({ study, view, analysis }: { study: Study; view: View; analysis?: Analysis }) {
  const node = study.node.value;
  const filter = playerFilter.value;
  const [listing, setListing] = useState({ node, move: "", limit: listSizes.few });
  const [result, setResult] = useState<{ node: typeof node; found?: Exploration; errorMessage?: string }>();
  const { move: chosen, limit } = listing.node === node ? listing : { move: "", limit: listSizes.few };
  useEffect(() => {
    const outdated = new AbortController();
    post("explore", { ...study.positionRequest(node), ...filter, move: chosen, limit }, outdated.signal).then(
      (found) => outdated.signal.aborted || setResult({ node, found }),
      (error) => outdated.signal.aborted || setResult({ node, errorMessage: messageOfError(error) }),
    );
    return () => outdated.abort();
  }, [node, filter, chosen, limit, importCount.value, messages.value.language]);

  const isCurrent = result?.node === node;
  const advice = isCurrent ? analysis : undefined;
  const moves = rankMoves(result?.found?.moves ?? {}, advice);
  const hasGames = moves.some(({ explored }) => explored.games > 0);
  const games = result?.found?.games ?? [];
  const total = moves.reduce((sum, { move, explored }) => sum + (!chosen || move === chosen ? explored.games : 0), 0);
  const errorMessage = result?.errorMessage ?? result?.found?.warning;
  const row = (ranked: RankedMove) => {
    const { move, explored } = ranked;
    const [pit, isBest] = [moveLabel(view, move), move === advice?.best];
    return (
      <tr key={move} data-best={isBest}>
        <th scope="row">
          <button
            type="button"
            class="chip"
            aria-label={
              hasFourRows(view.board) ? t("page.puzzle.hintMove", { move }) : t("page.explorer.play", { pit })
            }
            onClick={() => isCurrent && study.play([move])}
          >
            {pit}
          </button>
        </th>
        <td>
          <span class="merit">
            <MoveValue {...ranked} />
            {isBest && (
              <span role="img" aria-label={t("page.bestMove")} title={t("page.bestMove")}>
                <Icon shape={Star} />
              </span>
            )}
          </span>
        </td>
        {hasGames && (
          <td>
            {explored.games > 0 && (
              <button
                type="button"
                class="link"
                aria-pressed={move === chosen}
                aria-label={plural("page.explorer.list", explored.games, { pit })}
                onClick={() => setListing({ node, move: move === chosen ? "" : move, limit: listSizes.few })}
              >
                {formatNumber(explored.games)}
              </button>
            )}
          </td>
        )}
        <td>{explored.games > 0 ? <Results move={explored} /> : <small>{compare(ranked, advice)}</small>}</td>
      </tr>
    );
  };
  return (
    <section class="explorer" aria-label={t("page.explorer")} aria-busy={!isCurrent}>
      {errorMessage && <p class="fault">{errorMessage}</p>}
      <table>
        <thead>
          <tr>
            <th>{t("explore.move")}</th>
            <th>{t("explore.value")}</th>
            {hasGames ? (
              <>
                <th>{t("explore.games")}</th>
                <th>{[t("side.south"), t("explore.draws"), t("side.north")].join(" · ")}</th>
              </>
            ) : (
              <td />
            )}
          </tr>
        </thead>
        <tbody>{moves.map(row)}</tbody>
      </table>
      {!isGuest() && (
        <div class="player-filter">
          <PlayerChoice
            value={filter.player}
            anyone={t("page.filter.any")}
            onChange={(player) => (playerFilter.value = { player, side: player && filter.side })}
          />
          {filter.player && (
            <Select
              label={t("page.explorer.side")}
              value={filter.side}
              values={["", ...sides]}
              nameOf={(side) => (side === "south" || side === "north" ? t(`side.${side}`) : t("page.filter.any"))}
              onChange={(side) =>
                (playerFilter.value = { ...filter, side: sides.find((known) => known === side) ?? "" })
              }
            />
          )}
        </div>
      )}
      <ul>
        {games.map((game) => (
          <li key={game.id}>
            <Link to={addressOf(`/analysis/${game.id}`, { at: game.at })}>{playerNames(game)}</Link>{" "}
            <small>
              {[moveLabel(view, game.move), game.ending && describeWinner(game, game), formatDate(game)]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </li>
        ))}
      </ul>
      {games.length < Math.min(total, listSizes.most) && (
        <button
          type="button"
          class="link"
          onClick={() => setListing({ node, move: chosen, limit: Math.min(4 * limit, listSizes.most) })}
        >
          {t("page.showMore")}
        </button>
      )}
      <small>
        {joinSentences(
          isCurrent && total === 0 && t("page.explorer.none"),
          t("page.explorer.order"),
          t(hasFourRows(view.board) ? "page.explorer.legend.chances" : "page.explorer.legend"),
        )}
      </small>
    </section>
  );
}
