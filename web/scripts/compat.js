// Fails if the page uses a part of the browser that one of its targets lacks. esbuild lowers syntax, but adds no API.
import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { targets } from "./targets.js";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Feature */
/** @type {import("@mdn/browser-compat-data").CompatData} */
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @param {Feature} feature */
const isEverywhere = ({ __compat }) =>
  Object.entries(targets).every(([browser, version]) =>
    [__compat?.support[/** @type {"chrome"} */ (browser)] ?? []]
      .flat()
      .some(
        (s) => !s.flags && !s.version_removed && Number.parseFloat(String(s.version_added).replace("≤", "")) <= version,
      ),
  );

/** Whether each global, each "Owner.member" and each ".member" of any owner is in every target. @type {Map<string, boolean>} */
const supported = new Map();
for (const [owner, feature] of /** @type {[string, Feature][]} */ (
  Object.entries({ ...data.api, ...data.javascript.builtins })
)) {
  if (!feature.__compat) continue;
  supported.set(owner, isEverywhere(feature));
  for (const [key, member] of Object.entries(feature)) {
    const name = key.replace(/_static$/, "");
    const everywhere = key !== "__compat" && isEverywhere(/** @type {Feature} */ (member));
    if (!supported.get(`${owner}.${name}`)) supported.set(`${owner}.${name}`, everywhere);
    if (!supported.get(`.${name}`)) supported.set(`.${name}`, everywhere);
  }
}
/**
 * The page's own methods may share a name with a new one of the browser's.
 * @param {string} code
 * @param {string} own
 */
const lacking = (code, own) =>
  [...code.matchAll(/(?:new )([A-Z]\w+)|\b([A-Z]\w+|navigator|document|crypto)\.(\w+)|(?<=[\w)\]?])\.(\w+)\(/g)]
    .map(
      ([, made, owner, member, method]) =>
        made ?? (owner ? `${owner[0]?.toUpperCase()}${owner.slice(1)}.${member}` : `.${method}`),
    )
    .filter((name) => supported.get(name) === false)
    .filter((name) => !code.includes(`"${name.split(".")[1]}" in navigator`)) // it asks first
    .filter(
      (name) =>
        !name.startsWith(".") ||
        !new RegExp(`(^ +(async )?|const |readonly )${name.slice(1)}\\??[(:= ]`, "m").test(own),
    );

const probe = lacking(
  "AbortSignal.any([]); box.checkVisibility(); new URLPattern(); AbortSignal.abort(); list.at(0)",
  "",
);
if (probe.join() !== "AbortSignal.any,.checkVisibility,URLPattern")
  throw new Error(`the check itself is broken: ${probe}`);

const names = (await readdir("src", { recursive: true })).filter((name) => /\.tsx?$/.test(name));
const sources = await Promise.all(names.map((name) => readFile(`src/${name}`, "utf8")));
for (const [index, source] of sources.entries()) {
  for (const name of new Set(lacking(source, sources.join("\n")))) {
    console.error(`src/${names[index]}: ${name} is not in all of ${JSON.stringify(targets)}`);
    process.exitCode = 1;
  }
}
