// The board widget. It is told what is playable and what to mark, and applies no rules.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../app/texts";
import { fourRows } from "../shell/scripts";
import type { BoardAnimator } from "./animator";
import { BoardSurface } from "./BoardSurface";
import { type Geometry, layOut, type Orientation, type Place } from "./geometry";
import { Marks, type Ring } from "./Marks";
import { boxStyle } from "./PitButtons";
import { Seeds } from "./Seeds";
import { countsOf } from "./seedState";
import { fourRowPits, type LabelStyle, pitsOf, type Side, type Slot } from "./slots";

/** A small tag on the rim of a pit. */
export interface Badge {
  slot: Slot;
  kind: string;
  content: ComponentChildren;
  /** The move that it is about, where a pit has several. The pit shows those of its first such move, and the choices the rest. */
  move?: string;
}

interface Props {
  animator: BoardAnimator;
  /** The name of the board, for screen readers. */
  name: string;
  /** The input elements that are laid over the pits and stores. */
  controls(places: Place[]): ComponentChildren;
  orientation: Orientation;
  labels: LabelStyle;
  /** Odd and even counts are to be told apart at a glance. */
  parity: boolean;
  /** A four-row board has no houses and no reserves. */
  bare?: boolean;
  active: Side | undefined;
  rings: Partial<Record<Ring, readonly Slot[]>>;
  badges?: Badge[];
  /** The word that a cue of some kind shows. */
  cueWord?(kind: string): string;
  /** What is drawn over the seeds. */
  overlay?(geometry: Geometry): ComponentChildren;
  /** A click anywhere but on a pit. */
  onTap?(): void;
  /** Things that are placed against the board's edges or over it. */
  children?: ComponentChildren;
}

/** Below this, wide badges on neighbouring pits would touch. */
const crowdedPitch = 42;

const at = ({ x, y }: { x: number; y: number }) => ({ left: `${x}px`, top: `${y}px` });

function useElementSize() {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<{ width: number; height: number }>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return { element, size };
}

function CueFlash({ animator, geometry, cueWord }: { geometry: Geometry } & Pick<Props, "animator" | "cueWord">) {
  const cue = animator.cue.value;
  // A new key restarts the CSS animation.
  const key = useMemo(() => ({}), [cue]);
  const anchor = geometry.places[cue?.store ?? cue?.slots[0] ?? -1];
  if (!cue || !anchor) return null;
  return (
    <div key={key} class="cue" data-cue={cue.kind} aria-hidden="true">
      {geometry.places
        .filter(({ slot }) => cue.slots.includes(slot))
        .map(({ slot, bowl, corner }) => (
          <span key={slot} class="cue-ring" style={{ ...boxStyle(bowl), borderRadius: corner && `${corner}px` }} />
        ))}
      <span class="cue-word" style={{ ...at(anchor.bowl), left: `clamp(2.8em, ${anchor.bowl.x}px, 100% - 2.8em)` }}>
        {[cueWord?.(cue.kind), cue.seeds && `+${cue.seeds}`].filter(Boolean).join(" ")}
      </span>
    </div>
  );
}

export function Board(props: Props) {
  const { animator, orientation, rings, bare = false, badges = [] } = props;
  const { near, clockwise } = orientation;
  const { element, size } = useElementSize();
  const seedState = animator.seedState.value;
  const pits = pitsOf(seedState.piles);
  const kit = pits === fourRowPits ? fourRows.loaded : undefined;
  // Where text leaves little height, a four-row board has larger pits lying across. It does not turn as the text changes.
  const isTall = useMemo(() => !size || size.height > size.width * 0.95, [size?.width, orientation.upright]);
  const upright = orientation.upright && (pits !== fourRowPits || isTall);
  const geometry = useMemo(() => {
    const facing = { near, clockwise, upright };
    if (!size || pits <= 0) return undefined;
    return pits === fourRowPits ? kit?.layOutFourRows(size, facing, bare) : layOut(pits, size, facing);
  }, [pits, kit, bare, size?.width, size?.height, near, clockwise, upright]);
  const surface = useMemo(() => geometry && <BoardSurface geometry={geometry} />, [geometry]);
  const ringsOf = (slot: Slot) => (Object.keys(rings) as Ring[]).filter((ring) => rings[ring]?.includes(slot));

  return (
    <div class="board-room" ref={element}>
      {pits === fourRowPits && (fourRows.render(() => false) ?? <p role="status">{t("page.boot.loading")}</p>)}
      {geometry && (
        <div
          class="board-frame"
          data-rows={kit ? 4 : 2}
          style={{
            width: `${geometry.width}px`,
            height: `${geometry.height}px`,
            "--room": `${size?.width}px`,
            "--type": `${geometry.countSize}px`,
          }}
        >
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: the screen's own keys do what a tap does */}
          <section class="board" aria-label={props.name} onClick={props.onTap}>
            {surface}
            <Marks
              geometry={geometry}
              counts={countsOf(seedState)}
              marks={seedState.marks}
              parity={props.parity}
              labels={props.labels}
              active={props.active}
              rings={ringsOf}
            />
            <Seeds
              geometry={geometry}
              seedState={seedState}
              duration={animator.transitionTime.value}
              dimmed={rings.barred ?? []}
              parity={props.parity}
            />
            {props.overlay?.(geometry)}
            {kit && (
              <kit.FourRowMarks geometry={geometry} seedState={seedState} active={props.active} rings={ringsOf} />
            )}
            <div class="badges" aria-hidden="true" data-crowded={!upright && !kit && geometry.pitch < crowdedPitch}>
              {geometry.places.map(({ slot, side, badge }) => (
                <span key={slot} style={{ ...at(badge), "--outward": side === near ? 1 : -1 }}>
                  {badges
                    .filter((mark) => mark.slot === slot)
                    .map(({ kind, content }) => (
                      <span key={kind} class="badge" data-badge={kind} data-slot={slot}>
                        {content}
                      </span>
                    ))}
                </span>
              ))}
            </div>
            <CueFlash animator={animator} geometry={geometry} cueWord={props.cueWord} />
            {props.controls(geometry.places.filter(({ absent }) => !absent))}
          </section>
          {props.children}
        </div>
      )}
    </div>
  );
}
