// Texts come from the server's catalogue. Their keys are types, so a missing one fails the type check.
import { signal } from "@preact/signals";
import type baoPuzzles from "../../../internal/text/i18n/locales/en/bao-puzzles.json";
import type bots from "../../../internal/text/i18n/locales/en/bots.json";
import type common from "../../../internal/text/i18n/locales/en/common.json";
import type even from "../../../internal/text/i18n/locales/en/even.json";
import type matches from "../../../internal/text/i18n/locales/en/matches.json";
import type page from "../../../internal/text/i18n/locales/en/page.json";
import type board from "../../../internal/text/i18n/locales/en/page-board.json";
import type club from "../../../internal/text/i18n/locales/en/page-club.json";
import type event from "../../../internal/text/i18n/locales/en/page-event.json";
import type files from "../../../internal/text/i18n/locales/en/page-files.json";
import type friends from "../../../internal/text/i18n/locales/en/page-friends.json";
import type habits from "../../../internal/text/i18n/locales/en/page-habits.json";
import type host from "../../../internal/text/i18n/locales/en/page-host.json";
import type learn from "../../../internal/text/i18n/locales/en/page-learn.json";
import type library from "../../../internal/text/i18n/locales/en/page-library.json";
import type pagePuzzles from "../../../internal/text/i18n/locales/en/page-puzzles.json";
import type site from "../../../internal/text/i18n/locales/en/page-site.json";
import type study from "../../../internal/text/i18n/locales/en/page-study.json";
import type studyBao from "../../../internal/text/i18n/locales/en/page-study-bao.json";
import type puzzles from "../../../internal/text/i18n/locales/en/puzzles.json";

export type Key = keyof (typeof page &
  typeof board &
  typeof club &
  typeof event &
  typeof files &
  typeof friends &
  typeof learn &
  typeof habits &
  typeof host &
  typeof library &
  typeof matches &
  typeof pagePuzzles &
  typeof baoPuzzles &
  typeof puzzles &
  typeof site &
  typeof study &
  typeof studyBao &
  typeof common &
  typeof bots &
  typeof even);
type Singular<K> = K extends `${infer Stem}.one` ? Stem : never;
type Values = Record<string, string | number>;

export const messages = signal<{ language: string; texts: Record<string, string> }>({ language: "en", texts: {} });

/** The text for a key that is put together from the server's data, such as a game's name. */
export function textFor(key: string, values: Values = {}): string {
  const text = messages.value.texts[key];
  if (text === undefined) console.error(`no text for ${key}`);
  return text === undefined ? key : fillIn(text, values);
}

/** Chromium has no formats for Kazakh, which writes numbers, and dates in digits, as Russian does. */
export const formatLocale = () => (messages.value.language === "kk" ? "ru" : messages.value.language);

/** Digits are grouped from 10,000 up, so that ratings and years are not. */
export const formatNumber = (number: number, options?: Intl.NumberFormatOptions) =>
  number.toLocaleString(formatLocale(), { useGrouping: "min2", ...options });

export const fillIn = (text: string, values: Values) =>
  text.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? formatNumber(value) : value;
  });

export const t: (key: Key, values?: Values) => string = textFor;

export function plural(key: Singular<Key>, count: number, values?: Values): string {
  const { language, texts } = messages.value;
  // Indonesian has no plural, but a text for 1 may still differ, as by leaving out "in that order".
  const form = `${key}.${count === 1 ? "one" : new Intl.PluralRules(language).select(count)}`;
  return textFor(form in texts ? form : `${key}.other`, { count, ...values });
}

export const joinSentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(" ");

/**
 * Capitalises a server's message, which is written to follow a prefix, so that it can stand alone. A first word such as
 * `relay=yes` or a file's name must stay as it is typed.
 */
export const asSentence = (text: string) =>
  text.replace(/^\p{Ll}(?=[\p{L}’'-]*(?:[\s,;:]|$))/u, (letter) => letter.toLocaleUpperCase(messages.value.language));
