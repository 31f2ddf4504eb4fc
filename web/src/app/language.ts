import { effect } from "@preact/signals";
import { get, requestedLanguage } from "../api/client";
import { catalogue } from "./catalogue";
import { report } from "./notices";
import { settings } from "./settings";
import { messages } from "./texts";

/** The chosen language, or else the browser's. */
function wanted(): string {
  const { languages, language } = catalogue.value;
  return languages.includes(settings.value.language) ? settings.value.language : language;
}

async function load(language: string) {
  requestedLanguage.value = language;
  const texts = await get<Record<string, string>>("messages");
  if (requestedLanguage.peek() !== language) return;
  messages.value = { language, texts };
  document.documentElement.lang = language;
}

/** Loads the texts, and loads them again whenever another language is chosen. */
export async function followLanguage() {
  await load(wanted());
  effect(() => {
    if (wanted() !== requestedLanguage.peek()) load(wanted()).catch(report);
  });
}
