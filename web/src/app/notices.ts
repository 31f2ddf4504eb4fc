import { signal } from "@preact/signals";
import { Refusal } from "../api/client";

/** A message shown above everything until it is dismissed or dealt with. */
export const notice = signal("");

export function messageOf(error: unknown): string {
  if (!(error instanceof Refusal)) console.error(error);
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown) {
  notice.value = messageOf(error);
}

/** The latest things said to screen readers, oldest first. */
export const announcements = signal<{ id: number; text: string }[]>([]);

export function announce(text: string) {
  const recent = announcements.peek().slice(-7);
  announcements.value = [...recent, { id: (recent.at(-1)?.id ?? 0) + 1, text }];
}
