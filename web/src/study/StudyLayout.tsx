// The frame that analysis and review share: the board, the text about it, and the moves and tools,
// which are a panel on a desktop and a dialog on a phone.

import { Ellipsis } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Move } from "../api/moves";
import type { View } from "../api/types";
import { layout } from "../app/device";
import { soleHumanSide } from "../app/names";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import type { Badge } from "../board/Board";
import { opponent, type Side } from "../board/slots";
import { Clock } from "../friends/Clock";
import { PlayerBadge } from "../table/PlayerBadge";
import { pointedPreview, Table } from "../table/Table";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Stepper } from "../ui/Stepper";
import { type Tile, Tiles } from "../ui/Tiles";
import { ClockLine, clockOf, describeResult } from "./AsPlayed";
import { Conflicts } from "./Conflicts";
import { type Evaluation, EvaluationBar } from "./EvaluationBar";
import { type Annotation, MoveTree } from "./MoveTree";
import type { Study } from "./study";
import type { Node } from "./tree";

interface Props {
  study: Study;
  view: View;
  kind: "analysis" | "review";
  /** Whether the search is still running. */
  state: "working" | "done";
  heading: ComponentChildren;
  /** "hidden" leaves out the bar that shows who leads. */
  standing: Evaluation | "hidden" | undefined;
  /** The side at the near edge of a board that is not turned, if it is not the usual one. */
  near?: Side;
  badges: Badge[];
  /** The pits that a reason names. */
  named?: string[];
  noteOn?(move: Move): string | undefined;
  annotate?(node: Node): Annotation | undefined;
  insight: ComponentChildren;
  /** Above the moves on a desktop, and under the insight on a phone. */
  summary?: ComponentChildren;
  tiles: Tile[];
  /** Hides the tiles' labels, to make room for the summary. */
  crowded?: boolean;
  /** The action that is always in view on a phone. */
  primaryAction: Tile;
  onPick(move: Move): void;
  children?: ComponentChildren;
}

export function nearSide(study: Study, ownSide = soleHumanSide(study.seats) ?? "south"): Side {
  return settings.value.turned ? opponent(ownSide) : ownSide;
}

/** The answer to what the player is pointing at or has tried, or else why the last move did what it did. */
export function Remark({ study, otherwise }: { study: Study; otherwise?: string }) {
  const { boardState } = study;
  const refusal = boardState.refusal.value?.text;
  const preview = study.settled.value && pointedPreview(boardState)?.text;
  return (
    <p class="remark" data-tone={refusal ? "refusal" : preview ? "preview" : undefined}>
      {refusal || preview || otherwise}
    </p>
  );
}

export function StudyLayout(props: Props) {
  const { study, view, standing, tiles, primaryAction } = props;
  const { boardState, seats, steps } = study;
  const [more, setMore] = useState(false);
  const close = () => setMore(false);
  const isDesktop = layout.value === "desktop";
  const near = nearSide(study, props.near);
  const node = study.node.value;
  const stepTo = (to: Node | undefined) => (to && to !== node ? () => study.go(to) : undefined);
  const stepper = (
    <Stepper
      first={stepTo(steps.first)}
      back={stepTo(steps.back)}
      forward={stepTo(steps.forward)}
      last={stepTo(steps.last)}
      lastLabel={t("page.step.end")}
    />
  );
  const bar = standing !== "hidden" && <EvaluationBar study={study} view={view} near={near} standing={standing} />;
  const playerBadge = (side: Side) => {
    const left = clockOf(study, side);
    return (
      <PlayerBadge boardState={boardState} seats={seats} side={side} edge={side === near ? "near" : "far"} spectating>
        {left !== undefined && <Clock milliseconds={left} />}
      </PlayerBadge>
    );
  };
  // The analysis board has its own heading for a game that its last move ended.
  const result = study.settled.value && (props.kind === "review" || !view.ending) && describeResult(study);
  const tree = <MoveTree study={study} view={view} annotate={props.annotate} onDone={close} />;

  return (
    <main
      class={`table study ${props.kind}`}
      data-phase={study.settled.value ? "ready" : "busy"}
      data-state={props.state}
    >
      {!isDesktop && props.heading}
      <div class="arena">
        {isDesktop && (
          <div class="rivals">
            {playerBadge(opponent(near))}
            {bar}
            {playerBadge(near)}
          </div>
        )}
        <Table
          boardState={boardState}
          view={view}
          seats={seats}
          near={near}
          open={study.settled.value}
          badges={study.settled.value ? props.badges : []}
          named={props.named}
          noteOn={props.noteOn}
          onPick={props.onPick}
          onTap={() => boardState.animator.skip()}
        />
        {!isDesktop && bar}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys can only scroll what holds the focus */}
        <section class="insight" tabIndex={0} aria-label={t(`page.${props.kind}`)}>
          <Conflicts notes={study.notes} />
          {!isDesktop && <ClockLine study={study} />}
          {result && <b class="game-result">{result}</b>}
          {props.insight}
          {!isDesktop && props.summary}
        </section>
      </div>
      {isDesktop ? (
        <div class="panel">
          {props.heading}
          {props.summary}
          {tree}
          {stepper}
          <Tiles tiles={tiles} bare={props.crowded} />
        </div>
      ) : (
        <div class="tools">
          <Button
            look="icon"
            icon={primaryAction.icon}
            label={t(primaryAction.label)}
            disabled={primaryAction.disabled}
            onClick={primaryAction.act}
          />
          {stepper}
          <Button look="icon" icon={Ellipsis} label={t("page.more")} onClick={() => setMore(true)} />
        </div>
      )}
      {more && (
        <Dialog title={t("page.more")} onClose={close}>
          <Tiles tiles={tiles} onDone={close} />
          {tree}
        </Dialog>
      )}
      {props.children}
    </main>
  );
}
