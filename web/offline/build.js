// Puts the page, the engine and their licences into one file: node build.js WORK_FOLDER OUTPUT
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [work, output] = process.argv.slice(2).map((path) => resolve(path));
const web = fileURLToPath(new URL("..", import.meta.url));
const read = (...path) => readFileSync(resolve(web, ...path), "utf8");
const packages = new Set();

async function bundle(contents, loader, plugins = []) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, loader, resolveDir: web },
    absWorkingDir: web,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    loader: { ".lua": "text", ".svg": "dataurl" },
    define: { "import.meta.url": '"file:///"' },
    alias: { "lastmove:engine": join(work, "engine/engine.mjs") },
    plugins,
  });
  for (const input of Object.keys(metafile.inputs))
    packages.add(/^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]);
  return outputFiles[0].text;
}

const withPictures = (text) =>
  text.replace(
    /pictures\/\w+\.svg/g,
    (path) => `data:image/svg+xml;base64,${btoa(read("src", path))}`,
  );

const worker = await bundle('import "./offline/worker.js"', "js");
const workerAsText = {
  name: "worker",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^lastmove:worker$/ }, ({ path }) => ({ path, namespace: "worker" }));
    onLoad({ filter: /./, namespace: "worker" }, () => ({ contents: worker, loader: "text" }));
  },
};
const script = withPictures(await bundle('import "./offline/main.js"', "js", [workerAsText]));

const page = read("src/index.html");
const sheets = [...page.matchAll(/href="(.+\.css)"/g)].map((match) => `src/${match[1]}`);
const style = await bundle(
  [...sheets, "offline/offline.css", "offline/workbench/workbench.css"]
    .map((path) => `@import "./${path}";`)
    .join(""),
  "css",
);

packages.delete(undefined);
for (const folder of packages) {
  const { license } = JSON.parse(read(folder, "package.json"));
  if (license !== "MIT")
    throw new Error(`${folder} is under ${license}: see that it may be shipped`);
}

const emscripten = join(
  work,
  "emscripten/lib",
  readdirSync(join(work, "emscripten/lib")).find((name) => name.startsWith("emscripten-")),
);
const licences = [
  ["lastmove", "../LICENSE"],
  ...readdirSync(join(work, "licences")).map((name) => [name, join(work, "licences", name)]),
  ...["LICENSE", "system/lib/libc/musl/COPYRIGHT", "system/lib/libcxx/LICENSE.TXT"].map((name) => [
    `Emscripten: ${name}`,
    join(emscripten, name),
  ]),
  ...[...packages].map((folder) => [folder.replace("node_modules/", ""), `${folder}/LICENSE`]),
]
  .map(([name, path]) => `== ${name} ==\n\n${read(path)}`)
  .join("\n");

// Nothing may be fetched, and only these scripts may run.
const support = read("src/support.js");
const hashes = [support, script]
  .map((text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`)
  .join(" ");
const policy = `default-src 'none'; script-src ${hashes} 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
const engine = gzipSync(readFileSync(join(work, "engine/engine.wasm")), { level: 9 });
const head = `<meta http-equiv="Content-Security-Policy" content="${policy}" /><style>${style}</style>`;
const body = `<div hidden id="licences">${licences.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</div>
<script type="application/gzip" id="engine">${engine.toString("base64")}</script>
<script>${support}</script>
<script type="module">${script}</script>`;

const html = withPictures(page)
  .replace(/ *<(link rel="stylesheet"|script).*\n/g, "")
  .replace("</head>", () => `${head}</head>`)
  .replace("</body>", () => `${body}</body>`);
writeFileSync(output, html);
console.log(`${output}: ${(Buffer.byteLength(html) / 1e6).toFixed(1)} MB`);
