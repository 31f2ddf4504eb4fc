import { useRef, useState } from "preact/hooks";
import { messageOfError } from "../app/notices";

/** Gives a place for an error's message, and a wrapper for work that shows its error there. Only one piece of work runs at a time. */
export function useAttempt() {
  const [errorMessage, setErrorMessage] = useState("");
  const busy = useRef(false);
  const attempt = (work: () => Promise<unknown>) => async () => {
    if (busy.current) return;
    busy.current = true;
    setErrorMessage("");
    await work().catch((error) => setErrorMessage(messageOfError(error)));
    busy.current = false;
  };
  const shown = (
    <p class="fault" role="alert">
      {errorMessage}
    </p>
  );
  return [shown, attempt] as const;
}
