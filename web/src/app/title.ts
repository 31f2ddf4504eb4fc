import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { turnsWaiting } from "../friends/inbox";
import { announce } from "./notices";

/** Names the screen, for screen readers too, which do not notice that it has changed. */
export function useTitle(title: string) {
  useEffect(() => {
    announce(`${title}.`);
    return effect(() => {
      document.title = `${turnsWaiting.value ? `(${turnsWaiting.value}) ` : ""}${title} · Sower`;
    });
  }, [title]);
}
