import type { Study } from "./study";

const shownTags = ["Event", "Site", "Date", "Round"];

/** Where and when a game from a file was played. */
export function GameDetails({ study }: { study: Study }) {
  study.notes.edits.value; // reading the signal redraws this when the title changes
  const { title, tags } = study.notes;
  const facts = [title, ...tags.filter(({ name }) => shownTags.includes(name)).map(({ value }) => value)].filter(
    Boolean,
  );
  return facts.length > 0 ? (
    <small class="provenance" dir="auto">
      {facts.join(" · ")}
    </small>
  ) : null;
}
