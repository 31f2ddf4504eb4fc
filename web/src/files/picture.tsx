// The board as an SVG file that stands by itself. It is drawn by the board's own parts, and their styles
// are then written into it.

import { render } from "preact";
import type { Move } from "../api/moves";
import { claimsIn, countsIn } from "../api/notation";
import type { Seats, View } from "../api/types";
import { gameName, isCustom, nameOf } from "../app/names";
import { settings } from "../app/settings";
import { layOut } from "../board/geometry";
import { Marks } from "../board/Marks";
import { Seeds } from "../board/Seeds";
import { Slab } from "../board/Slab";
import { opponent, type Side } from "../board/slots";
import { arrange, emptyTable } from "../board/table";
import { type Round, roundsOf } from "../table/rounds";
import { labelStyle, pitsIn, showsParity, writtenIn } from "../table/scene";
import { standingInWords } from "../table/speech";

const room = { width: 960, height: 460 };
const margin = 24;
const lineHeight = 26;
const lineLength = 84;

const properties = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-linecap", "opacity"],
  ...["stop-color", "flood-color", "flood-opacity", "font-size", "font-weight", "text-anchor", "dominant-baseline"],
];

interface Subject {
  view: View;
  seats: Seats;
  near: Side;
  /** The moves that led to the view, to be written under the board. */
  moves: Move[];
}

const wrapped = (text: string) => text.match(new RegExp(`\\S.{0,${lineLength}}(?= |$)`, "g")) ?? [];

function inRounds(view: View, moves: Move[]): string {
  const labels = ({ south, north }: Round) => [...south, ...north].map((at) => writtenIn(view, moves, at)).join(" ");
  return roundsOf(moves)
    .map((round, index) => `${index + 1}.\u00a0${labels(round)}`)
    .join("\u00a0 ");
}

function Picture({ view, seats, near, moves }: Subject) {
  const geometry = layOut(pitsIn(view), room, {
    near,
    clockwise: settings.peek().direction === "clockwise",
    upright: false,
  });
  const [counts, claimed, parity] = [countsIn(view.board), claimsIn(view.board), showsParity(view.rules)];
  const title = isCustom(view.rules) ? view.rules : gameName(view.rules);
  const standing = standingInWords(view, seats);
  const lines = [...wrapped(standing), ...wrapped(inRounds(view, moves))];
  const top = margin + 2 * lineHeight;
  const bottom = top + geometry.height + lineHeight * 0.7;
  const [width, height] = [room.width + 2 * margin, Math.ceil(bottom + (lines.length + 0.5) * lineHeight + margin)];
  return (
    <svg class="picture" viewBox={`0 0 ${width} ${height}`} width={width} height={height} font-family="sans-serif">
      <title>{`${title}. ${standing}`}</title>
      <rect width={width} height={height} />
      <text class="heading" x={margin} y={margin + lineHeight * 0.6}>
        {title}
      </text>
      {[opponent(near), near].map((side) => (
        <text key={side} class={`player ${side}`} x={width / 2} y={side === near ? bottom : top - 8}>
          {nameOf(seats, side)}
        </text>
      ))}
      <svg aria-hidden="true" x={(width - geometry.width) / 2} y={top} width={geometry.width} height={geometry.height}>
        <Slab geometry={geometry} />
        <Marks
          geometry={geometry}
          counts={counts}
          claimed={claimed}
          parity={parity}
          labels={labelStyle(view.rules)}
          active={view.ending ? undefined : view.turn}
          rings={() => []}
        />
        <Seeds
          geometry={geometry}
          table={arrange(emptyTable, counts, claimed)}
          duration={0}
          dimmed={[]}
          parity={parity}
        />
      </svg>
      {lines.map((line, index) => (
        <text key={index} x={margin} y={bottom + (index + 1.4) * lineHeight}>
          {line}
        </text>
      ))}
    </svg>
  );
}

/** Copies an element, with what the style sheet says about it turned into attributes. */
function standalone(original: Element, outer?: CSSStyleDeclaration): Element {
  const style = getComputedStyle(original);
  const copy = document.createElementNS(original.namespaceURI, original.tagName);
  for (const { name, value } of original.attributes)
    if (name !== "class" && name !== "style") copy.setAttribute(name, value);
  for (const property of properties) {
    const value = style.getPropertyValue(property);
    if (value !== outer?.getPropertyValue(property)) copy.setAttribute(property, value.replaceAll('"', ""));
  }
  const moved = original instanceof SVGElement && original.style.transform;
  if (moved) copy.setAttribute("transform", moved.replaceAll("px", ""));
  for (const child of original.childNodes) {
    if (!(child instanceof Element)) copy.append(child.textContent ?? "");
    else if (getComputedStyle(child).display !== "none") copy.append(standalone(child, style));
  }
  return copy;
}

export function pictureOf(subject: Subject): string {
  const easel = document.body.appendChild(document.createElement("div"));
  try {
    render(<Picture {...subject} />, easel);
    return new XMLSerializer().serializeToString(standalone(easel.firstElementChild ?? easel));
  } finally {
    render(null, easel);
    easel.remove();
  }
}
