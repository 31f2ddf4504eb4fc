import { useEffect } from "preact/hooks";

const interval = 2500;

/** Calls `check` every few seconds while the page is in view, and on coming back to it; never twice at once. */
export function useHeartbeat(check: () => Promise<unknown>) {
  useEffect(() => {
    let checking = false;
    const beat = async () => {
      if (checking || document.hidden) return;
      checking = true;
      // A check that is refused has nothing to tell; the next real request will.
      await check().catch(() => {});
      checking = false;
    };
    const timer = setInterval(beat, interval);
    document.addEventListener("visibilitychange", beat);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", beat);
    };
  }, []);
}
