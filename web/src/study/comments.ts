// A game file has one comment for each move, in which a review's notes stand beside what a person wrote.
import type { Schemas } from "../api/routes";

export type ReviewNote = Schemas["analysis.ReviewNote"];

const separator = " | ";

const sourcesIn = (comment: string, notes: readonly ReviewNote[]) =>
  notes.map(({ source }) => source).filter((source) => source && comment.includes(source));

/** The part of a comment that people wrote. */
export function ownPart(comment: string, notes: readonly ReviewNote[] = []): string {
  const sources = sourcesIn(comment, notes);
  if (sources.length === 0) return comment;
  return sources
    .reduce((parts, source) => parts.flatMap((part) => part.split(source)), [comment])
    .map((part) => part.replace(/^ \| |(^| )\| $/g, "").trim())
    .filter(Boolean)
    .join(separator);
}

/** A comment with another text in place of the part that people wrote. */
export const withOwnPart = (comment: string, own: string, notes: readonly ReviewNote[] = []) =>
  [own, ...sourcesIn(comment, notes)].filter(Boolean).join(separator);
