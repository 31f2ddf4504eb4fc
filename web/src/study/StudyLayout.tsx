// The frame that analysis and review share: the board, the text about it, the moves and the actions.

import { Ellipsis, ListOrdered } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Move } from "../api/moves";
import { hasFourRows } from "../api/notation";
import type { Verdict } from "../api/study";
import type { View } from "../api/types";
import { layout } from "../app/device";
import { soleHumanSide } from "../app/names";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import type { Badge } from "../board/Board";
import { opponent, type Side } from "../board/slots";
import { Clock } from "../friends/Clock";
import { pitsPerSide } from "../table/boardState";
import { PlayerBadge } from "../table/PlayerBadge";
import { pointedPreview, Table } from "../table/Table";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Stepper } from "../ui/Stepper";
import { type Tile, tile } from "../ui/Tiles";
import { ActionMenu } from "./ActionMenu";
import { ClockLine, clockOf, describeResult } from "./AsPlayed";
import { Conflicts } from "./Conflicts";
import { type Evaluation, EvaluationBar } from "./EvaluationBar";
import { MoveNotes } from "./MoveNotes";
import { MoveTree } from "./MoveTree";
import type { Study } from "./study";
import type { Node } from "./tree";

/** `on` is the state of a tool that shows or hides something. */
type Tool = Tile & { on?: boolean };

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
  verdictOf?(node: Node): Verdict | undefined;
  insight: ComponentChildren;
  /** Above the moves on a desktop, and under the insight on a phone. */
  summary?: ComponentChildren;
  /** Below the moves on a desktop, and in their place on a phone. */
  explorer?: ComponentChildren;
  /** In place of the moves, while there are none. */
  empty?: ComponentChildren;
  /** The board stands upright on a phone that does. Otherwise it lies across the screen, and leaves more room below. */
  upright?: boolean;
  /** The ways on from this screen, which a phone shows beside the heading. On a desktop the first has its label. */
  mainActions: Tile[];
  /** The actions that stay in view beside the stepper. */
  tools: Tool[];
  menu: Tile[];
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
  const { study, view, standing, mainActions, tools, menu, explorer } = props;
  const { boardState, seats, steps } = study;
  const [dialog, setDialog] = useState<"menu" | "moves">();
  const close = () => setDialog(undefined);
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
  const tree = <MoveTree study={study} view={view} verdictOf={props.verdictOf} empty={props.empty} onDone={close} />;
  const button = ({ label, icon, disabled, on, act }: Tool, look: "icon" | "plain" = "icon") => (
    <Button key={label} look={look} icon={icon} label={t(label)} disabled={disabled} pressed={on} onClick={act} />
  );
  const menuButton = menu.length > 0 && button(tile("page.moreActions", Ellipsis, () => setDialog("menu")));
  // A review has too much to say for a phone to show the moves as well.
  const movesInDialog = !isDesktop && props.kind === "review";
  const comment = movesInDialog && (
    <MoveNotes view={view} comment={node.parent ? node.ownComment : (node.children[0]?.preface ?? "")} current />
  );
  const insight = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys can only scroll what holds the focus
    <section class="insight" tabIndex={0} aria-label={t(`page.${props.kind}`)}>
      <Conflicts notes={study.notes} />
      {!isDesktop && <ClockLine study={study} />}
      {result && <b class="game-result">{result}</b>}
      {comment}
      {(!isDesktop && explorer) || props.insight}
      {!isDesktop && props.summary}
    </section>
  );

  return (
    <main
      class={`table study ${props.kind}`}
      data-phase={study.settled.value ? "ready" : "busy"}
      data-state={props.state}
      data-upright={Boolean(props.upright)}
      data-four-rows={hasFourRows(view.board)}
      data-many-pits={pitsPerSide(view) > 6}
    >
      {!isDesktop && (
        <div class="study-head">
          {props.heading}
          {mainActions.map((action) => button(action))}
        </div>
      )}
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
          flat={!props.upright}
          open={study.settled.value}
          badges={study.settled.value ? props.badges : []}
          named={props.named}
          noteOn={props.noteOn}
          onPick={props.onPick}
          onTap={() => boardState.animator.skip()}
        />
        {!isDesktop && bar}
        {isDesktop ? (
          insight
        ) : (
          <div class="study-card">
            {insight}
            {!movesInDialog && !explorer && tree}
          </div>
        )}
      </div>
      {isDesktop ? (
        <div class="panel">
          {props.heading}
          {props.summary}
          {tree}
          {explorer}
          {stepper}
          <div class="study-actions">
            {mainActions.map((action, index) => button(action, index === 0 ? "plain" : "icon"))}
            {tools.map((tool) => button(tool))}
            {menuButton}
          </div>
        </div>
      ) : (
        <div class="tools">
          {menuButton}
          {movesInDialog && button(tile("page.moves", ListOrdered, () => setDialog("moves")))}
          {tools.map((tool) => button(tool))}
          {stepper}
        </div>
      )}
      {dialog === "menu" && <ActionMenu actions={menu} onClose={close} />}
      {dialog === "moves" && (
        <Dialog title={t("page.moves")} onClose={close}>
          {tree}
        </Dialog>
      )}
      {props.children}
    </main>
  );
}
