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
  sw: ["bao", "kujifunza"],
  ny: ["bao", "kujifunza"],
  id: ["congkak", "kalah"],
  ms: ["congkak", "kalah"],
  jv: ["congkak", "kalah"],
  fil: ["congkak", "kalah"],
  tl: ["congkak", "kalah"],
  ta: ["pallanguzhi", "kalah"],
  ml: ["pallanguzhi", "kalah"],
};

/** Where a game is played, whatever the language. Oware's countries are in West Africa and the Caribbean. */
const byCountry: [RegExp, string[]][] = [
  [/-(AG|BB|BF|BJ|CI|CM|CV|GH|GM|LR|ML|NG|SL|SN|TG)\b/, ["oware", "kalah"]],
  [/-(KE|KM|MW|TZ)\b/, ["bao", "kujifunza"]],
  [/-(BN|ID|MY|PH|SG)\b/, ["congkak", "kalah"]],
];

function likeliest(): string[] {
  const tags = [settings.peek().language, ...navigator.languages];
  const local = byCountry.find(([countries]) => tags.some((tag) => countries.test(tag)))?.[1];
  return local ?? tags.map((tag) => byLanguage[tag.split("-")[0] ?? ""]).find(Boolean) ?? ["kalah", "oware"];
}

/** All the games: the likeliest, then the two that Sower grew from, then the rest. */
export function suggestedGames(): string[] {
  const [first = "", ...others] = likeliest();
  return [...new Set([first, "awele", "awari", ...others, ...catalogue.value.games.map(({ name }) => name)])];
}
