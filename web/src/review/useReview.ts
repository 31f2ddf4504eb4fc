import { useEffect, useState } from "preact/hooks";
import { get, post, stream } from "../api/client";
import type { StreamLine } from "../api/routes";
import { route } from "../api/routes";
import type { Review } from "../api/study";
import { localEngine } from "../api/visitor";
import { messageOfError } from "../app/notices";
import { messages } from "../app/texts";
import type { Study } from "../study/study";

/** The last review of moves that are not saved, so that coming back from the analysis board shows the same verdicts at once. */
let cached: { key: string; review: Review } | undefined;

/** Reviews the saved game and stores the review with it, or else reviews the main line. Leaving stops the search. */
export function useReview(study: Study) {
  const line = study.positionRequest(study.root.end);
  const positionRequest = study.game && study.notes.autosaves ? { game: study.game.id, save: true } : line;
  const key = JSON.stringify([line, positionRequest, messages.value.language]);
  const [state, setState] = useState<{ progress: number; review?: Review; errorMessage?: string }>({ progress: 0 });
  useEffect(() => {
    const known = cached?.key === key ? cached.review : undefined;
    setState({ progress: 0, review: known });
    if (known) return;
    const cancelled = new AbortController();
    const onLine = (answer: StreamLine<"post", "review">) => {
      if (answer.type === "progress") setState({ progress: answer.fraction });
      return answer.type === "review" ? answer : undefined;
    };
    const work = async () => {
      if (!("game" in positionRequest) || !(await localEngine()))
        return stream("review", positionRequest, onLine, cancelled.signal);
      const path = route("games/{id}/review", { id: positionRequest.game });
      const stored = await get(path, cancelled.signal);
      if (stored) return stored;
      const review = await stream("review", line, onLine, cancelled.signal);
      // The review is shown even if the host refuses to store it.
      const { type, ogn, ...verdicts } = review;
      return (await post(path, verdicts).catch(() => null)) ?? review;
    };
    work().then(
      (review) => {
        if (!study.notes.autosaves) cached = { key, review };
        setState({ progress: 1, review });
      },
      (error) => cancelled.signal.aborted || setState({ progress: 0, errorMessage: messageOfError(error) }),
    );
    return () => cancelled.abort();
  }, [key]);
  return state;
}
