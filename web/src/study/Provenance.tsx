import type { Study } from "./study";

const telling = ["Event", "Site", "Date", "Round"];

/** Where and when a game from a file was played. */
export function Provenance({ study }: { study: Study }) {
  study.notes.edits.value; // reading the signal redraws this when the title changes
  const { title, tags } = study.notes;
  const facts = [title, ...tags.filter(({ name }) => telling.includes(name)).map(({ value }) => value)].filter(Boolean);
  return facts.length > 0 ? (
    <small class="provenance" dir="auto">
      {facts.join(" · ")}
    </small>
  ) : null;
}
