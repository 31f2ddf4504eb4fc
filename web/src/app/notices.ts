import { signal } from "@preact/signals";
import { ApiError, get } from "../api/client";
import type { Fault } from "../api/types";
import { confinedTo } from "./catalogue";
import { asSentence, fillIn, messages, textFor } from "./texts";

/** A message shown above everything until it is dismissed or dealt with. */
export const notice = signal("");

/** The confirmation of an action, with the function that undoes it. */
export const done = signal<{ text: string; undo?(): void } | undefined>(undefined);

/** The server's messages name options and flags as they are typed, so the page has its own for some. */
function pageSpecificMessage({ code, values }: Fault): string | undefined {
  const { texts } = messages.value;
  const key = code === "player-unavailable" && confinedTo() ? "club.confined" : `page.error.${values?.advice ?? code}`;
  return texts[key] && textFor(key, { ...values, option: texts[`option.${values.option}`] ?? "" });
}

/** The server's message, capitalised unless it begins with a value, such as the name of an option. */
export const serverMessage = ({ values, message }: Fault) =>
  Object.values(values ?? {}).some((value) => message.startsWith(`${value} `)) ? message : asSentence(message);

/** Makes an error that the server did not send. The texts of errors are fetched only for this. */
export async function errorOfCode(code: string, values: Record<string, string> = {}): Promise<ApiError> {
  const texts = await get("messages");
  return new ApiError({ code, values, message: fillIn(texts[`error.${code}`] ?? code, values) });
}

export function messageOfError(error: unknown): string {
  if (error instanceof ApiError) return pageSpecificMessage(error.details) ?? serverMessage(error.details);
  console.error(error);
  return error instanceof Error ? error.message : String(error);
}

export function showError(error: unknown) {
  notice.value = messageOfError(error);
}

/** The latest things said to screen readers, oldest first. */
export const announcements = signal<{ id: number; text: string }[]>([]);

export function announce(text: string) {
  const recent = announcements.peek().slice(-7);
  announcements.value = [...recent, { id: (recent.at(-1)?.id ?? 0) + 1, text }];
}
