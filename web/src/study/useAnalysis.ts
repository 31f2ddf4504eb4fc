import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { stream } from "../api/client";
import type { Analysis } from "../api/study";
import { messageOf } from "../app/notices";
import type { Study } from "./study";
import type { Node } from "./tree";

const usualTime = 30_000;
const longestTime = 600_000;

/** The live figures of the study's present node. Leaving the node, or the screen, stops the search. */
export function useAnalysis(study: Study) {
  const node = study.node.value;
  const [latest, setLatest] = useState<{ node: Node; analysis?: Analysis; fault?: string }>();
  const [prolonged, setProlonged] = useState<{ node: Node }>();
  const deeper = prolonged?.node === node ? prolonged : undefined;
  useEffect(() => setProlonged(undefined), [node]);
  useLayoutEffect(() => {
    const left = new AbortController();
    const question = { ...study.question(node), milliseconds: deeper ? longestTime : usualTime };
    const take = (line: Analysis | { type: "waiting" }) => {
      if (line.type !== "analysis") return undefined;
      setLatest({ node, analysis: line });
      return line.done || undefined;
    };
    stream("analysis", question, take, left.signal).catch(
      (error) => left.signal.aborted || setLatest({ node, fault: messageOf(error) }),
    );
    return () => left.abort();
  }, [node, deeper]);
  const fresh = latest?.node === node ? latest : undefined;
  // `previous` may be of the node before, which keeps the evaluation bar from jumping to the middle.
  return {
    analysis: fresh?.analysis,
    fault: fresh?.fault,
    previous: latest?.analysis,
    prolong: () => setProlonged({ node }),
  };
}
