// The frame that analysis and review share: the board, what is said of it, and the moves and tools,
// which are a panel on a desktop and a dialog on a phone.

import { Ellipsis } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Move } from "../api/moves";
import type { View } from "../api/types";
import { layout } from "../app/device";
import { soleHuman } from "../app/names";
import { settings } from "../app/settings";
import { t } from "../app/texts";
import type { Badge } from "../board/Board";
import { opponent, type Side } from "../board/slots";
import { Plate } from "../table/Plate";
import { pointedPreview, Table } from "../table/Table";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Stepper } from "../ui/Stepper";
import { type Tile, Tiles } from "../ui/Tiles";
import { Conflicts } from "./Conflicts";
import { EvaluationBar, type Standing } from "./EvaluationBar";
import { type Annotation, MoveTree } from "./MoveTree";
import type { Study } from "./study";
import type { Node } from "./tree";

interface Props {
  study: Study;
  view: View;
  kind: "analysis" | "review";
  /** Whether the server is still working on it. */
  state: "working" | "done";
  heading: ComponentChildren;
  standing: Standing | undefined;
  badges: Badge[];
  noteOn?(move: Move): string | undefined;
  annotate?(node: Node): Annotation | undefined;
  insight: ComponentChildren;
  /** Above the moves on a desktop, and under the insight on a phone. */
  summary?: ComponentChildren;
  tiles: Tile[];
  /** The summary needs the room of the tiles' labels. */
  crowded?: boolean;
  /** The action that is always in view on a phone. */
  foremost: Tile;
  onPick(move: Move): void;
  children?: ComponentChildren;
}

export function nearSide(study: Study): Side {
  const home = soleHuman(study.seats) ?? "south";
  return settings.value.turned ? opponent(home) : home;
}

/** The answer to what the player is pointing at or has tried, or else why the last move did what it did. */
export function Aside({ study, otherwise }: { study: Study; otherwise?: string }) {
  const { scene } = study;
  const refusal = scene.refusal.value?.text;
  const preview = study.settled.value && pointedPreview(scene)?.text;
  return (
    <p class="remark" data-tone={refusal ? "refusal" : preview ? "preview" : undefined}>
      {refusal || preview || otherwise}
    </p>
  );
}

export function StudyLayout(props: Props) {
  const { study, view, tiles, foremost } = props;
  const { scene, seats, root } = study;
  const [more, setMore] = useState(false);
  const close = () => setMore(false);
  const roomy = layout.value === "desktop";
  const near = nearSide(study);
  const node = study.node.value;
  const way = (to: Node | undefined) => (to && to !== node ? () => study.go(to) : undefined);
  const stepper = (
    <Stepper
      first={way(root)}
      back={way(node.parent)}
      forward={way(node.children[0])}
      last={way(node.end)}
      lastLabel={t("page.step.end")}
    />
  );
  const bar = <EvaluationBar study={study} view={view} near={near} standing={props.standing} />;
  const tree = <MoveTree study={study} view={view} annotate={props.annotate} onDone={close} />;

  return (
    <main
      class={`table study ${props.kind}`}
      data-phase={study.settled.value ? "ready" : "busy"}
      data-state={props.state}
    >
      {!roomy && props.heading}
      <div class="arena">
        {roomy && (
          <div class="rivals">
            <Plate scene={scene} seats={seats} side={opponent(near)} edge="far" impersonal />
            {bar}
            <Plate scene={scene} seats={seats} side={near} edge="near" impersonal />
          </div>
        )}
        <Table
          scene={scene}
          view={view}
          seats={seats}
          near={near}
          open={study.settled.value}
          badges={study.settled.value ? props.badges : []}
          noteOn={props.noteOn}
          onPick={props.onPick}
          onTap={() => scene.stage.skip()}
        />
        {!roomy && bar}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys can only scroll what holds the focus */}
        <section class="insight" tabIndex={0} aria-label={t(`page.${props.kind}`)}>
          <Conflicts notes={study.notes} />
          {props.insight}
          {!roomy && props.summary}
        </section>
      </div>
      {roomy ? (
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
            icon={foremost.icon}
            label={t(foremost.label)}
            disabled={foremost.disabled}
            onClick={foremost.act}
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
