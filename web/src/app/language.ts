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
  "advice,bench,book,course,cue,dataset,error,forfeit,illegal,job,kgp,lesson,outlook,preview,proof,reason,review,rules,server,solve,table,terminal,timed-out,tip,tournament,train,verify,work";

/** The texts of the lobby and accounts come with their script. */
let wantsHostTexts = false;

async function load(language: string) {
  requestedLanguage.value = language;
  const texts = await get(route("messages", { omit: wantsHostTexts ? unusedTexts : `${unusedTexts},host` }));
  if (requestedLanguage.peek() !== language) return;
  // Any host texts in the last language stand in until those of this one have come.
  const standIns = Object.entries(messages.peek().texts).filter(([key]) => key.startsWith("host."));
  messages.value = { language, texts: { ...Object.fromEntries(standIns), ...texts } };
  document.documentElement.lang = language;
  if (wantsHostTexts && !("host.game" in texts)) await loadHostTexts();
}

export async function loadHostTexts() {
  wantsHostTexts = true;
  const [language, known] = [requestedLanguage.peek(), Object.keys(messages.peek().texts)];
  const groups = new Set(known.map((key) => key.split(".")[0]).filter((group) => group !== "host"));
  const texts = await get(route("messages", { omit: [unusedTexts, ...groups].join() }));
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
