import { useEffect, useState } from "preact/hooks";
import { gamePath, get, post, stream } from "../api/client";
import type { Review } from "../api/study";
import { ownEngine } from "../api/visitor";
import { messageOf } from "../app/notices";
import { messages } from "../app/texts";
import type { Study } from "../study/study";

/** The last review of moves that are not saved, so that coming back from the analysis board shows the same verdicts at once. */
let remembered: { key: string; review: Review } | undefined;

/** Has the saved game reviewed, which then keeps its review, or else the main line. Leaving the screen stops the work. */
export function useReview(study: Study) {
  const line = study.question(study.root.end);
  const question = study.game && study.notes.autosaves ? { game: study.game.id, save: true } : line;
  const key = JSON.stringify([line, question, messages.value.language]);
  const [state, setState] = useState<{ progress: number; review?: Review; fault?: string }>({ progress: 0 });
  useEffect(() => {
    const known = remembered?.key === key ? remembered.review : undefined;
    setState({ progress: 0, review: known });
    if (known) return;
    const left = new AbortController();
    const take = (answer: Review | { type: "progress"; fraction: number }) => {
      if (answer.type === "progress") setState({ progress: answer.fraction });
      return answer.type === "review" ? answer : undefined;
    };
    const work = async () => {
      if (!("game" in question) || !(await ownEngine())) return stream("review", question, take, left.signal);
      const path = `${gamePath(question.game)}/review`;
      const kept = await get<Review | null>(path, left.signal);
      if (kept) return kept;
      const review = await stream("review", line, take, left.signal);
      // One that the host will not keep is still worth showing.
      return post<Review>(path, { ...review, type: undefined, ogn: undefined }).catch(() => review);
    };
    work().then(
      (review) => {
        if (!study.notes.autosaves) remembered = { key, review };
        setState({ progress: 1, review });
      },
      (error) => left.signal.aborted || setState({ progress: 0, fault: messageOf(error) }),
    );
    return () => left.abort();
  }, [key]);
  return state;
}
