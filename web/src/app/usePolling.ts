import { useEffect } from "preact/hooks";

/** Calls `check` every few seconds while the page is in view, and on coming back to it; never twice at once. */
export function usePolling(check: () => Promise<unknown>, interval = 2500) {
  useEffect(() => {
    let checking = false;
    const poll = async () => {
      if (checking || document.hidden) return;
      checking = true;
      // Errors are ignored here; the next request that the person makes will report them.
      await check().catch(() => {});
      checking = false;
    };
    const timer = setInterval(poll, interval);
    document.addEventListener("visibilitychange", poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, []);
}
