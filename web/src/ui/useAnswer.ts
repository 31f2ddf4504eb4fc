import { useEffect, useState } from "preact/hooks";
import { get } from "../api/client";
import { messageOf } from "../app/notices";
import { messages } from "../app/texts";

/** Fetches a path, again whenever it, the language or `version` changes. The last result stays until the next. */
export function useAnswer<T>(path: string, version?: unknown): { answer?: T; fault?: string } {
  const [result, setResult] = useState<{ answer?: T; fault?: string }>({});
  useEffect(() => {
    const outdated = new AbortController();
    get<T>(path, outdated.signal).then(
      (answer) => outdated.signal.aborted || setResult({ answer }),
      (error) => outdated.signal.aborted || setResult({ fault: messageOf(error) }),
    );
    return () => outdated.abort();
  }, [path, version, messages.value.language]);
  return result;
}
