import { useEffect } from "preact/hooks";
import { announce } from "./notices";

/** Names the screen, for screen readers too, which do not notice that it has changed. */
export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · Sower`;
    announce(`${title}.`);
  }, [title]);
}
