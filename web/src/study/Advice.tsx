// What the analysis says to play: the best move or chain, and the line that follows.

import { Play } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Move, sameMoves, sideOf, splitMoves } from "../api/moves";
import type { Analysis } from "../api/study";
import type { View } from "../api/types";
import { nameOf } from "../app/names";
import { plural, t } from "../app/texts";
import { moveLabel } from "../table/boardState";
import { Button } from "../ui/Button";
import type { Study } from "./study";
import type { Node } from "./tree";
import { bestFirst, formatValue, isExact, leadOf } from "./values";

const maxLineLength = 14;

/** The turn to play, how much of it has been played, and the way to play its next move. */
export interface BestTurn {
  chain: Move[];
  played: number;
  /** What the whole turn adds to the mover's store. */
  banks: number;
  next?(): void;
}

/** A chain that is being followed stays until a better one is found, so that it can be copied to another board. */
export function useBestTurn(study: Study, analysis: Analysis | undefined): BestTurn {
  const [followed, setFollowed] = useState<{ from: Node; chain: Move[]; seeds: number; banks: number }>();
  const node = study.node.value;
  const offered = useRef<typeof followed>(undefined);
  const best = splitMoves(analysis?.chain ?? "");
  const progressOf = (plan: typeof followed) => {
    const played = node.depth - (plan?.from.depth ?? 0);
    const onChain = plan && played > 0 && sameMoves(node.moves, [...plan.from.moves, ...plan.chain.slice(0, played)]);
    const betterFound =
      onChain && analysis && leadOf(analysis.value) > plan.seeds && !sameMoves(best, plan.chain.slice(played));
    return onChain && !betterFound && played < plan.chain.length ? { ...plan, played } : undefined;
  };
  const following = progressOf(followed) ?? progressOf(offered.current);
  useLayoutEffect(() => setFollowed(following), [node]);
  if (analysis && !following)
    offered.current = { from: node, chain: best, seeds: leadOf(analysis.value), banks: analysis.banks };
  const { chain, played, banks } = following ?? { chain: best, played: 0, banks: analysis?.banks ?? 0 };
  const move = chain[played];
  return { chain, played, banks, next: move ? () => study.play([move]) : undefined };
}

export function Chain({ view, plan }: { view: View; plan: BestTurn }) {
  const { chain, played, banks, next } = plan;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    if (played > 0) list.current?.children[played]?.scrollIntoView({ block: "nearest" });
  }, [played]);
  const several = chain.length > 1;
  return (
    <div class="chain" data-several={several}>
      <Button
        look="primary"
        repeats
        icon={Play}
        label={several ? t("page.playStep", { step: played + 1, steps: chain.length }) : t("page.playBest")}
        disabled={!next}
        onClick={() => next?.()}
      />
      <ol ref={list} aria-label={t("page.chain")}>
        {chain.map((move, index) => (
          <li
            key={index}
            class={sideOf(move)}
            data-played={index < played}
            aria-current={index === played ? "step" : undefined}
          >
            {moveLabel(view, move)}
          </li>
        ))}
      </ol>
      {(several || banks > 1) && <b class="banks">{plural("page.chain.banks", banks)}</b>}
    </div>
  );
}

/** Every move with its value, the best first. A four-row pit has several moves, and can show only the best of them. */
export function MoveValues({ study, view, analysis }: { study: Study; view: View; analysis?: Analysis }) {
  const moves = bestFirst(analysis?.moves, analysis?.best);
  return (
    <ul class="move-values" aria-label={t("page.moveValues")}>
      {moves.map(({ move, value }) => (
        <li key={move}>
          <button
            type="button"
            class={`chip ${sideOf(move)}`}
            data-best={move === analysis?.best}
            onClick={() => study.play([move])}
          >
            {moveLabel(view, move)} <small data-exact={isExact(value)}>{formatValue(value)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Each move of the line leads to the position after it. */
export function BestLine({ study, view, line }: { study: Study; view: View; line: Move[] }) {
  return (
    <p class="line">
      <small>{t("page.bestLine")}</small>
      {line.slice(0, maxLineLength).map((move, index) => (
        <button
          key={index}
          type="button"
          class={`chip ${sideOf(move)}`}
          tabIndex={-1}
          aria-label={t("page.line.entry", { name: nameOf(study.seats, sideOf(move)), pit: moveLabel(view, move) })}
          onClick={() => study.play(line.slice(0, index + 1))}
        >
          {moveLabel(view, move)}
        </button>
      ))}
    </p>
  );
}
