import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { stream } from "../api/client";
import type { StreamLine } from "../api/routes";
import type { Analysis } from "../api/study";
import { messageOfError } from "../app/notices";
import type { Study } from "./study";
import type { Node } from "./tree";

const defaultSearchTime = 30_000;
const extendedSearchTime = 600_000;

/** The live analysis of the study's selected node. Leaving the node, or the screen, stops the search. */
export function useAnalysis(study: Study) {
  const node = study.node.value;
  const [latest, setLatest] = useState<{ node: Node; analysis?: Analysis; errorMessage?: string }>();
  const [extended, setExtended] = useState<{ node: Node }>();
  const deeper = extended?.node === node ? extended : undefined;
  useEffect(() => setExtended(undefined), [node]);
  useLayoutEffect(() => {
    const cancelled = new AbortController();
    const positionRequest = {
      ...study.positionRequest(node),
      milliseconds: deeper ? extendedSearchTime : defaultSearchTime,
    };
    const onLine = (line: StreamLine<"post", "analysis">) => {
      if (line.type !== "analysis") return undefined;
      setLatest({ node, analysis: line });
      return line.done || undefined;
    };
    stream("analysis", positionRequest, onLine, cancelled.signal).catch(
      (error) => cancelled.signal.aborted || setLatest({ node, errorMessage: messageOfError(error) }),
    );
    return () => cancelled.abort();
  }, [node, deeper]);
  const current = latest?.node === node ? latest : undefined;
  // `previous` may be of the node before, which keeps the evaluation bar from jumping to the middle.
  return {
    analysis: current?.analysis,
    errorMessage: current?.errorMessage,
    previous: latest?.analysis,
    analyseLonger: () => setExtended({ node }),
  };
}
