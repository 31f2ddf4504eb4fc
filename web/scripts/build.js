// Bundles the page into dist/. The output is committed, so it must depend on nothing but the sources.
import { readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { targets } from "./targets.js";

await rm("dist", { recursive: true, force: true });
await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/styles/index.css", out: "app" },
    { in: "src/index.html", out: "index" },
    { in: "src/icon.svg", out: "icon" },
  ],
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  assetNames: "[name]",
  outdir: "dist",
  bundle: true,
  minify: true,
  legalComments: "none",
  format: "esm",
  charset: "utf8",
  target: Object.entries(targets).map((target) => target.join("")),
  logLevel: "warning",
});

const { dependencies } = JSON.parse(await readFile("package.json", "utf8"));
const licences = Object.keys(dependencies).map(
  async (name) => `${name}\n\n${await readFile(`node_modules/${name}/LICENSE`, "utf8")}`,
);
await writeFile("dist/licences.txt", (await Promise.all(licences)).join("\n\n"));
