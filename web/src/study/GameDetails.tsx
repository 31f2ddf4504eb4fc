import type { Notes } from "../api/study";
import { formatDay } from "../app/format";
import type { Study } from "./study";

const shownTags = ["Event", "Site", "Date", "Round"];

/** A file writes a day as 2024.03.05, with question marks for the parts that are unknown. */
function textOf({ name, value }: Notes["tags"][number]): string {
  const known = name === "Date" && /^(\d{4}(?:\.\d\d){0,2})(?:\.\?\?)*$/.exec(value)?.[1]?.replaceAll(".", "-");
  return known && !Number.isNaN(Date.parse(known)) ? formatDay(known) : value;
}

/** Where and when a game from a file was played. */
export function GameDetails({ study }: { study: Study }) {
  study.notes.edits.value; // reading the signal redraws this when the title changes
  const { title, tags } = study.notes;
  const facts = [title, ...tags.filter(({ name }) => shownTags.includes(name)).map(textOf)].filter(Boolean);
  return facts.length > 0 ? (
    <small class="provenance" dir="auto">
      {facts.join(" · ")}
    </small>
  ) : null;
}
