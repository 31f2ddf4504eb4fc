import { effect } from "@preact/signals";
import { get, requestedLanguage } from "../api/client";
import { route } from "../api/routes";
import { catalogue } from "./catalogue";
import { showError } from "./notices";
import { settings } from "./settings";
import { messages } from "./texts";

/** The chosen language, or else the browser's. */
function preferredLanguage(): string {
  const { languages, language } = catalogue.value;
  return languages.find((known) => known === settings.value.language) ?? language;
}

/** The groups of texts that only the commands use, or that come from the server in finished sentences. */
const unusedTexts =
  "advice,bench,book,course,cue,dataset,error,forced,forfeit,illegal,job,kgp,lesson,outlook,preview,proof,reason,review,rules,server,solve,table,terminal,timed-out,tip,tournament,train,verify,work";

/** These groups come with the scripts that use them. */
const laterGroups = ["host", "event", "club", "fourrows"] as const;
type LaterGroup = (typeof laterGroups)[number];

const wanted = new Set<string>();

const groupOf = (key: string) => key.split(".")[0] ?? "";

async function load(language: string) {
  requestedLanguage.value = language;
  const unwanted = laterGroups.filter((group) => !wanted.has(group));
  const texts = await get(route("messages", { omit: [unusedTexts, ...unwanted].join() }));
  if (requestedLanguage.peek() !== language) return;
  // Any later texts in the last language stand in until those of this one have come.
  const standIns = Object.entries(messages.peek().texts).filter(([key]) => wanted.has(groupOf(key)));
  messages.value = { language, texts: { ...Object.fromEntries(standIns), ...texts } };
  document.documentElement.lang = language;
  const missed = unwanted.filter((group) => wanted.has(group));
  if (missed.length > 0) await loadTexts(...missed);
}

export async function loadTexts(...groups: LaterGroup[]) {
  for (const group of groups) wanted.add(group);
  const language = requestedLanguage.peek();
  const others = new Set([...Object.keys(messages.peek().texts).map(groupOf), ...laterGroups]);
  for (const group of groups) others.delete(group);
  const texts = await get(route("messages", { omit: [unusedTexts, ...others].join() }));
  if (requestedLanguage.peek() === language)
    messages.value = { ...messages.peek(), texts: { ...messages.peek().texts, ...texts } };
}

/** Loads the texts, and loads them again whenever another language is chosen. */
export async function followLanguage() {
  await load(preferredLanguage());
  effect(() => {
    if (preferredLanguage() !== requestedLanguage.peek()) load(preferredLanguage()).catch(showError);
  });
}
