import { useEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import type { Address, Answer } from "../api/routes";
import { messageOfError } from "../app/notices";
import { messages } from "../app/texts";

/** Fetches a path, again whenever it, the language or `version` changes. The last result stays until the next. */
export function useFetch<A extends Address<"get">>(path: A, version?: unknown) {
  const [result, setResult] = useState<{ answer?: Answer<"get", A>; errorMessage?: string }>({});
  useEffect(() => {
    const outdated = new AbortController();
    const fetching: Promise<unknown> = get(path, outdated.signal); // the union of all answers is too much for the type checker
    fetching.then(
      (answer) => outdated.signal.aborted || setResult({ answer: answer as Answer<"get", A> }),
      (error) => outdated.signal.aborted || setResult({ errorMessage: messageOfError(error) }),
    );
    return () => outdated.abort();
  }, [path, version, messages.value.language]);
  return result;
}

/** A count that has a path fetched again, and what raises it. */
export function useChanges() {
  const [changes, setChanges] = useState(0);
  return [changes, () => setChanges((count) => count + 1)] as const;
}
