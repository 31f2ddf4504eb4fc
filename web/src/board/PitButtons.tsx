// The invisible buttons over the pits, which take the mouse, a finger, the keys and a screen reader.
import { useRef, useState } from "preact/hooks";
import { type Box, neighbour, type Place, type Point } from "./geometry";
import { letterOf, type Side, type Slot } from "./slots";

interface Props {
  pits: number;
  places: Place[];
  near: Side;
  playable: readonly Slot[];
  describe(slot: Slot): string;
  onPick(slot: Slot): void;
  /** A pit is hovered, focused or held; undefined when none is. */
  onPoint(slot: Slot | undefined): void;
}

const holdDelay = 350;

const directions: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export const boxStyle = ({ x, y, width, height }: Box) => ({
  left: `${x - width / 2}px`,
  top: `${y - height / 2}px`,
  width: `${width}px`,
  height: `${height}px`,
});

export function PitButtons({ pits, places, near, playable, describe, onPick, onPoint }: Props) {
  const [focused, setFocused] = useState<Slot>();
  const buttons = useRef<(HTMLElement | null)[]>([]);
  const touch = useRef({ timer: 0, held: false, lastPicked: -1 }).current;
  const tabStop = focused ?? playable[0] ?? (near === "south" ? 0 : pits);

  const release = () => {
    clearTimeout(touch.timer);
    onPoint(undefined);
  };
  const press = (event: PointerEvent, slot: Slot) => {
    touch.held = false;
    if (event.pointerType === "mouse") return;
    touch.timer = window.setTimeout(() => {
      touch.held = true;
      onPoint(slot);
    }, holdDelay);
  };
  const click = (event: MouseEvent, slot: Slot) => {
    event.stopPropagation();
    // Letting go of a held pit only ends the preview, and a double click is one click.
    const repeated = event.detail > 1 && slot === touch.lastPicked;
    if ((touch.held && event.detail > 0) || repeated) return;
    touch.lastPicked = slot;
    onPoint(undefined);
    onPick(slot);
  };
  const moveFocus = (event: KeyboardEvent, place: Place) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key is one press
    const direction = directions[event.key];
    if (!direction || event.altKey) return;
    event.preventDefault();
    buttons.current[neighbour(places, place, direction).slot]?.focus();
  };

  return places.map((place) => {
    const { slot, store, target, side } = place;
    if (store) {
      return (
        <div
          key={slot}
          class="store"
          role="img"
          aria-label={describe(slot)}
          data-store={side}
          style={boxStyle(target)}
        />
      );
    }
    return (
      <button
        key={slot}
        ref={(button) => {
          buttons.current[slot] = button;
        }}
        type="button"
        class="pit"
        data-pit={letterOf(pits, slot)}
        style={boxStyle(target)}
        tabIndex={slot === tabStop ? 0 : -1}
        aria-label={describe(slot)}
        aria-disabled={!playable.includes(slot)}
        onClick={(event) => click(event, slot)}
        onKeyDown={(event) => moveFocus(event, place)}
        onFocus={(event) => {
          setFocused(slot);
          if (event.currentTarget.matches(":focus-visible")) onPoint(slot);
        }}
        onBlur={() => onPoint(undefined)}
        onPointerMove={(event) => event.pointerType === "mouse" && onPoint(slot)}
        onPointerDown={(event) => press(event, slot)}
        onPointerUp={() => clearTimeout(touch.timer)}
        onPointerLeave={release}
        onPointerCancel={release}
        onContextMenu={(event) => event.preventDefault()}
      />
    );
  });
}
