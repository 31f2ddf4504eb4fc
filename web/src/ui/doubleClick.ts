// A button acts once for a double click or a double tap, and the second half does not fall on
// whatever has taken the button's place. Buttons that are meant to be pressed in a run say so.
const soon = 500;
const near = 24;
const guarded = ".button:not([data-repeats=true]), .reading, a.card, .explorer :is(.chip, a)";

let first: MouseEvent | undefined;

export function ignoreEchoes() {
  const listen = (event: MouseEvent) => {
    if (event.detail === 0) return; // a key
    const echo = first && event.detail > 1 && event.timeStamp - first.timeStamp < soon * event.detail;
    const tapped =
      first && (event as PointerEvent).pointerType === "touch" && event.timeStamp - first.timeStamp < soon / 2;
    if (first && (echo || tapped) && Math.hypot(event.x - first.x, event.y - first.y) < near) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    first = (event.target as Element).closest(guarded) ? event : undefined;
  };
  addEventListener("click", listen, { capture: true });
}
