// Where seeds come to rest. The place of the nth seed does not depend on how many follow it, so
// seeds stay where they fell.
import { type Box, clamp, type Point } from "./geometry";
import { randomStream } from "./random";

const attempts = 96;

/** Half the length of a seed: the largest at which a typical pit's seeds fit in one layer. */
export function seedRadius(pit: Box, seedsPerPit: number): number {
  const fitting = Math.sqrt(pit.width * pit.height) / (2.35 * Math.sqrt(clamp(seedsPerPit * 1.7, 12, 44)));
  return Math.min(fitting, Math.min(pit.width, pit.height) * 0.2);
}

/** Returns the place of each seed of a bowl, relative to its centre. */
export function heap(bowl: Box, radius: number, seed: number): (index: number) => Point {
  const random = randomStream(seed);
  const round = Math.min(bowl.width, bowl.height) / 2;
  const straight = { x: bowl.width / 2 - round, y: bowl.height / 2 - round };
  const places: Point[] = [];
  let layer: Point[] = [];
  let layers = 0;

  // Each layer is a little narrower than the one below, which makes a mound.
  const candidate = (): Point => {
    const reach = (round - radius * 1.12) * Math.max(0.55, 1 - 0.09 * layers);
    const angle = random() * 2 * Math.PI;
    const distance = Math.sqrt(random()) * reach;
    return {
      x: (2 * random() - 1) * straight.x + Math.cos(angle) * distance,
      y: (2 * random() - 1) * straight.y + Math.sin(angle) * distance,
    };
  };
  const overlap = (at: Point) =>
    layer.reduce((worst, other) => Math.max(worst, 1.9 - Math.hypot(at.x - other.x, at.y - other.y) / radius), 0);
  // A seed rolls towards the bottom of the bowl until it meets another.
  const placementCost = (at: Point) => overlap(at) * 3 + Math.hypot(at.x, at.y) / (3 * round);

  const settle = (): Point => {
    let best = candidate();
    let least = placementCost(best);
    for (let attempt = 1; attempt < attempts; attempt++) {
      const at = candidate();
      const cost = placementCost(at);
      if (cost < least) [best, least] = [at, cost];
    }
    if (overlap(best) < 0.6) return best;
    layer = [];
    layers++;
    return settle();
  };

  return (index) => {
    while (places.length <= index) {
      const at = settle();
      places.push(at);
      layer.push(at);
    }
    return places[index] ?? { x: 0, y: 0 };
  };
}

/**
 * Like `heap`, but two by two along the bowl, as players of the even games lay them, so that an odd seed stands
 * alone. They start from the end that is away from the middle of the board.
 */
export function pairs(bowl: Box, radius: number, outward: Point): (index: number) => Point {
  const length = Math.abs(outward.x) * bowl.width + Math.abs(outward.y) * bowl.height - radius * 3.6;
  const ranks = Math.max(2, Math.floor(length / (radius * 1.65)) + 1);
  const gap = length / (ranks - 1);
  return (index) => {
    const rank = Math.floor(index / 2);
    const layer = Math.floor(rank / ranks);
    const along = length / 2 - ((rank % ranks) + (layer % 2) * 0.4) * gap;
    const across = (index % 2 ? 1 : -1) * radius * Math.max(0.55, 1.02 - 0.16 * layer);
    return { x: outward.x * along + outward.y * across, y: outward.y * along + outward.x * across };
  };
}

/** The place of a seed in the hand: a tight spiral that piles up when it is full. */
export function handPlace(index: number, radius: number): Point {
  const distance = radius * 0.92 * Math.sqrt((index % 19) + 0.4);
  return { x: Math.cos(index * 2.4) * distance, y: Math.sin(index * 2.4) * distance };
}
