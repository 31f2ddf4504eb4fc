// Which game a person is likely to know.
import { catalogue } from "../app/catalogue";
import { settings } from "../app/settings";

const byLanguage: Record<string, string[]> = {
  kk: ["toguz", "bestemshe"],
  ky: ["toguz", "bestemshe"],
  ru: ["toguz", "kalah"],
  tr: ["mangala", "kalah"],
  az: ["mangala", "kalah"],
  fr: ["oware", "kalah"],
  ca: ["oware", "kalah"],
};

/** Where Oware is played, whatever the language: West Africa and the Caribbean. */
const owareCountries = /-(AG|BB|BF|BJ|CI|CM|CV|GH|GM|LR|ML|NG|SL|SN|TG)\b/;

function likeliest(): string[] {
  const tags = [settings.peek().language, ...navigator.languages];
  if (tags.some((tag) => owareCountries.test(tag))) return ["oware", "kalah"];
  return tags.map((tag) => byLanguage[tag.slice(0, 2)]).find(Boolean) ?? ["kalah", "oware"];
}

/** All the games: the likeliest, then the two that Sower grew from, then the rest. */
export function suggestedGames(): string[] {
  const [first = "", ...others] = likeliest();
  return [...new Set([first, "awele", "awari", ...others, ...catalogue.value.games.map(({ name }) => name)])];
}
