import { randomStream } from "./random";

export interface Fibre {
  path: string;
  width: number;
  opacity: number;
  tone: "dark" | "light";
  /** Set for a line of pores. */
  dashes?: string;
}

const knots = [
  { u: 0.31, v: 0.47, reach: 0.1 },
  { u: 0.83, v: 0.12, reach: 0.07 },
  { u: 0.62, v: 0.93, reach: 0.06 },
];

/** How far the fibre at (u, v) deviates from a straight line; all three are fractions of the board's size. */
function deviation(u: number, v: number): number {
  let offset = 0.022 * Math.sin(u * 5 + v * 3) + 0.008 * Math.sin(u * 13 - v * 8) + 0.002 * Math.sin(u * 37 + v * 23);
  for (const knot of knots) {
    const side = (v - knot.v) / knot.reach;
    offset +=
      0.42 * knot.reach * Math.tanh(side * 4) * Math.exp(-(((u - knot.u) / knot.reach) ** 2) - Math.abs(side) * 0.7);
  }
  return offset;
}

/** The grain of a plank that lies along the x axis. Plain strokes are far cheaper to draw than a noise filter. */
export function grain(length: number, breadth: number): Fibre[] {
  const random = randomStream(7);
  const scale = Math.max(0.6, breadth / 420);
  const steps = 56;
  const fibre = (v: number) =>
    Array.from({ length: steps + 1 }, (_, step) => {
      const u = step / steps;
      return `${step ? "L" : "M"}${(u * length).toFixed(1)} ${((v + deviation(u, v)) * breadth).toFixed(1)}`;
    }).join("");
  const fibres = (count: number, width: number, opacity: number, dashed = false): Fibre[] =>
    Array.from({ length: count }, (_, index) => ({
      path: fibre(((index + random()) / count) * 1.1 - 0.05),
      width: width * scale * (0.4 + random()),
      opacity: opacity * (0.3 + random()),
      tone: dashed || random() < 0.62 ? "dark" : "light",
      dashes: dashed
        ? Array.from({ length: 10 }, (_, gap) => (2 + random() * (gap % 2 ? 70 : 16)).toFixed()).join(" ")
        : undefined,
    }));
  return [...fibres(16, 20, 0.06), ...fibres(44, 4, 0.07), ...fibres(100, 0.9, 0.15), ...fibres(60, 0.9, 0.2, true)];
}
