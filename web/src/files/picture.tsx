// The board as a standalone SVG file. It is drawn by the board's own components, and their styles
// are then written into it.

import { render } from "preact";
import type { Move } from "../api/moves";
import { countsIn, hasFourRows } from "../api/notation";
import type { Seats, View } from "../api/types";
import { hasBareBoard } from "../app/catalogue";
import { gameName, isCustom, nameOf } from "../app/names";
import { BoardSurface } from "../board/BoardSurface";
import { layOut } from "../board/geometry";
import { Marks } from "../board/Marks";
import { Seeds } from "../board/Seeds";
import { arrange, noSeeds } from "../board/seedState";
import { opponent, type Side } from "../board/slots";
import { FourRowMarks } from "../fourrows/FourRowMarks";
import { layOutFourRows } from "../fourrows/layout";
import { labelStyle, moveNotation, pitsPerSide, showsParity } from "../table/boardState";
import { describeStanding } from "../table/descriptions";
import { isClockwise } from "../table/direction";
import { type Round, roundsOf } from "../table/rounds";

const boardSize = { width: 960, height: 460 };
const margin = 24;
const lineHeight = 26;
const lineLength = 84;

const properties = [
  ...[
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-linecap",
    "stroke-linejoin",
    "opacity",
  ],
  ...["stop-color", "flood-color", "flood-opacity", "font-size", "font-weight", "text-anchor", "dominant-baseline"],
];

interface PictureContent {
  view: View;
  seats: Seats;
  near: Side;
  /** The moves that led to the view, to be written under the board. */
  moves: Move[];
}

const wrapped = (text: string) => text.match(new RegExp(`\\S.{0,${lineLength}}(?= |$)`, "g")) ?? [];

function formatRounds(view: View, moves: Move[]): string {
  const labels = ({ south, north }: Round) => [...south, ...north].map((at) => moveNotation(view, moves, at)).join(" ");
  return roundsOf(moves)
    .map((round, index) => `${index + 1}.\u00a0${labels(round)}`)
    .join("\u00a0 ");
}

function Picture({ view, seats, near, moves }: PictureContent) {
  const orientation = { near, clockwise: isClockwise(view.rules), upright: false };
  const geometry = hasFourRows(view.board)
    ? layOutFourRows(boardSize, orientation, hasBareBoard(view.rules))
    : layOut(pitsPerSide(view), boardSize, orientation);
  const [seedState, parity] = [arrange(noSeeds, view.board), showsParity(view.rules)];
  const active = view.ending ? undefined : view.turn;
  const title = isCustom(view.rules) ? view.rules : gameName(view.rules);
  const standing = describeStanding(view, seats);
  const lines = [...wrapped(standing), ...wrapped(formatRounds(view, moves))];
  const top = margin + 2 * lineHeight;
  const bottom = top + geometry.height + lineHeight * 0.7;
  const [width, height] = [
    boardSize.width + 2 * margin,
    Math.ceil(bottom + (lines.length + 0.5) * lineHeight + margin),
  ];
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
        <BoardSurface geometry={geometry} />
        <Marks
          geometry={geometry}
          counts={countsIn(view.board)}
          marks={seedState.marks}
          parity={parity}
          labels={labelStyle(view.rules)}
          active={active}
          rings={() => []}
        />
        <Seeds geometry={geometry} seedState={seedState} duration={0} dimmed={[]} parity={parity} />
        {geometry.fourRows && (
          <FourRowMarks geometry={geometry} seedState={seedState} active={active} rings={() => []} />
        )}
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
function withInlineStyles(original: Element, outer?: CSSStyleDeclaration): Element {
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
    else if (getComputedStyle(child).display !== "none") copy.append(withInlineStyles(child, style));
  }
  return copy;
}

export function boardAsSvg(content: PictureContent): string {
  const container = document.body.appendChild(document.createElement("div"));
  try {
    render(<Picture {...content} />, container);
    return new XMLSerializer().serializeToString(withInlineStyles(container.firstElementChild ?? container));
  } finally {
    render(null, container);
    container.remove();
  }
}
