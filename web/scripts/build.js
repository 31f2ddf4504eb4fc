// Bundles the page into dist/. The output is committed, so it must depend on nothing but the sources.
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { targets } from "./targets.js";

await rm("dist", { recursive: true, force: true });
/** @type {import("esbuild").BuildOptions} */
const common = {
  loader: { ".html": "copy", ".svg": "copy", ".png": "copy", ".woff2": "file" },
  assetNames: "[name]",
  bundle: true,
  minify: true,
  legalComments: "none",
  charset: "utf8",
  define: { "process.env.NODE_ENV": '"production"' },
  target: Object.entries(targets).map((target) => target.join("")),
  logLevel: "warning",
};
/**
 * esbuild makes a file for each set of scripts that share some code, and twenty small ones would delay the first board.
 * If every later script imports all of the first, their shared code is one file.
 * @type {import("esbuild").Plugin}
 */
const oneSharedFile = {
  name: "one shared file",
  setup(bundler) {
    bundler.onLoad({ filter: /screens\.ts$/ }, async ({ path }) => ({
      contents: `import "../shell/App";\n${await readFile(path, "utf8")}`,
      loader: "ts",
    }));
  },
};
await build({
  ...common,
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/styles/index.css", out: "app" },
    { in: "src/styles/screens.css", out: "screens-styles" },
    { in: "src/index.html", out: "index" },
    { in: "src/icon.svg", out: "icon" },
  ],
  outdir: "dist/page",
  format: "esm",
  splitting: true,
  plugins: [oneSharedFile],
});
await build({
  ...common,
  entryPoints: ["worker.ts", "sw.ts", "icon-192.png", "icon-512.png"].map((name) => `src/site/${name}`),
  outdir: "dist/site",
  format: "iife",
});

const { dependencies } = JSON.parse(await readFile("package.json", "utf8"));
const licences = Object.keys(dependencies).map(async (name) => {
  const file = (await readdir(`node_modules/${name}`)).find((found) => /^LICENSE(\.md)?$/.test(found));
  return `${name}\n\n${await readFile(`node_modules/${name}/${file}`, "utf8")}`;
});
await writeFile("dist/page/licences.txt", (await Promise.all(licences)).join("\n\n"));
