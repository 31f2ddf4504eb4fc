import type { View } from "../api/types";
import { moveLabel } from "./boardState";

/** A reason's words, with the pits named as this board labels them. */
export const reasonText = (view: View, { template }: { template: string }) =>
  template.replace(/\{(\w+)\}/g, (_, pit: string) => moveLabel(view, pit));
