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
  "bench,book,course,cue,dataset,error,forfeit,illegal,job,kgp,lesson,outlook,preview,proof,reason,review,rules,server,solve,table,terminal,timed-out,tip,tournament,train,verify,work";

async function load(language: string) {
  requestedLanguage.value = language;
  const texts = await get(route("messages", { omit: unusedTexts }));
  if (requestedLanguage.peek() !== language) return;
  messages.value = { language, texts };
  document.documentElement.lang = language;
}

/** Loads the texts, and loads them again whenever another language is chosen. */
export async function followLanguage() {
  await load(preferredLanguage());
  effect(() => {
    if (preferredLanguage() !== requestedLanguage.peek()) load(preferredLanguage()).catch(showError);
  });
}
