import { FlagTriangleRight, RotateCw, Zap } from "lucide";
import { pitOf, slotOfLetter, splitMoves } from "../api/moves";
import type { View } from "../api/types";
import { isFourRows } from "../app/catalogue";
import { t } from "../app/texts";
import type { Badge } from "../board/Board";
import { Icon } from "../ui/Icon";
import { pitsPerSide } from "./boardState";
import { rulesOnBoard } from "./direction";

const signs = { extra: <Icon shape={RotateCw} />, threat: <Icon shape={Zap} /> };

/** Marks the moves that earn another or capture, and the mover's pits that are in danger. */
export function coachBadges(view: View): Badge[] {
  const badges: Badge[] = [];
  const mark = (pit: string, kind: string, content: Badge["content"]) =>
    badges.push({ slot: slotOfLetter(pitsPerSide(view), pit), kind, content });
  const legal = splitMoves(view.legal);
  for (const pit of new Set(legal.map(pitOf))) {
    const previews = legal.flatMap((move) => (pitOf(move) === pit && view.previews[move]) || []);
    const takes = Math.max(...previews.map((preview) => preview.takes));
    if (previews[0]?.extra) mark(pit, "extra", signs.extra);
    if (takes > 0) mark(pit, "capture", previews[0]?.claims ? <Icon shape={FlagTriangleRight} /> : `+${takes}`);
  }
  for (const { pit } of view.threats) mark(pit, "threat", signs.threat);
  return badges;
}

export const CoachLegend = () => (
  <ul class="legend">
    {(["extra", "capture", "threat"] as const).slice(isFourRows(rulesOnBoard.value) ? 1 : 0).map((kind) => (
      <li key={kind}>
        <span class="badge" data-badge={kind} aria-hidden="true">
          {kind === "capture" ? "+2" : signs[kind]}
        </span>
        {t(`page.coach.${kind}`)}
      </li>
    ))}
  </ul>
);
