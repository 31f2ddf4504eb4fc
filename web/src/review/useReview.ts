import { useEffect, useState } from "preact/hooks";
import { get, post, stream } from "../api/client";
import type { Body, StreamLine } from "../api/routes";
import { route } from "../api/routes";
import type { Review } from "../api/study";
import { localEngine } from "../api/visitor";
import { messageOfError } from "../app/notices";
import { joinSentences, messages } from "../app/texts";
import type { Study } from "../study/study";

/** The last review of moves that are not saved, so that coming back from the analysis board shows the same verdicts at once. */
let cached: { key: string; review: Review } | undefined;

type Progress = (fraction: number) => void;

function search(request: Body<"post", "review">, onProgress: Progress, abort: AbortSignal) {
  const onLine = (answer: StreamLine<"post", "review">) => {
    if (answer.type === "progress") onProgress(answer.fraction);
    return answer.type === "review" ? answer : undefined;
  };
  return stream("review", request, onLine, abort);
}

/**
 * Reviews a saved game and stores the review with it. A host's visitor does the search in their own browser. To "show"
 * one, any stored review will do, and so will one that the host refuses to store.
 */
export async function reviewAndStore(
  id: string,
  purpose: "show" | "store",
  onProgress: Progress,
  abort: AbortSignal,
): Promise<Review> {
  const again = purpose === "store";
  if (!(await localEngine())) return search({ game: id, save: true, again }, onProgress, abort);
  const path = route("games/{id}/review", { id });
  const stored = !again && (await get(path, abort));
  if (stored) return stored;
  const { rules, start, moves, view } = await get(route("games/{id}", { id }), abort);
  const playedOn = view.ending !== "repetition";
  const review = await search({ rules, position: start, moves, playedOn }, onProgress, abort);
  const { type, ogn, ...verdicts } = review;
  return (await post(path, verdicts).catch((error) => (again ? Promise.reject(error) : null))) ?? review;
}

const cacheKeyOf = (study: Study) =>
  JSON.stringify([
    study.positionRequest(study.root.end),
    study.notes.autosaves && study.game?.id,
    messages.value.language,
  ]);

/** Marks the flagged moves of a main line that was just reviewed. A saved game has such notes in its comments. */
export function attachCachedReview(study: Study) {
  if (!cached || cached.key !== cacheKeyOf(study)) return;
  const mainLine = study.root.mainLine;
  for (const [index, { verdict, summary, reason }] of cached.review.moves.entries()) {
    const [node, template] = [mainLine[index + 1], joinSentences(summary, reason?.template)];
    if (node && verdict !== "best" && !node.reviewNote) node.reviewNotes = [{ verdict, source: "", template }];
  }
}

/** Reviews the saved game and stores the review with it, or else reviews the main line. Leaving stops the search. */
export function useReview(study: Study) {
  const line = study.positionRequest(study.root.end);
  const id = study.notes.autosaves ? study.game?.id : undefined;
  const key = cacheKeyOf(study);
  const [state, setState] = useState<{ progress: number; review?: Review; errorMessage?: string }>({ progress: 0 });
  const [keyToRedo, setKeyToRedo] = useState("");
  const again = keyToRedo === key;
  useEffect(() => {
    const known = cached?.key === key ? cached.review : undefined;
    setState({ progress: 0, review: known });
    if (known) return;
    const cancelled = new AbortController();
    const onProgress = (progress: number) => setState({ progress });
    const work = id
      ? reviewAndStore(id, again ? "store" : "show", onProgress, cancelled.signal)
      : search(line, onProgress, cancelled.signal);
    work.then(
      (review) => {
        if (!study.notes.autosaves) cached = { key, review };
        setState({ progress: 1, review });
      },
      (error) => cancelled.signal.aborted || setState({ progress: 0, errorMessage: messageOfError(error) }),
    );
    return () => cancelled.abort();
  }, [key, again]);
  // Only a stored review can be of version 1, which graded moves by seeds alone.
  return { ...state, reviewAgain: state.review?.version === 1 ? () => setKeyToRedo(key) : undefined };
}
