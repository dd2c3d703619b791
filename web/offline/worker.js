// Runs the engine off the page's thread. The first message brings its code, and each other a question.
import { zipSync } from "fflate";
import makeEngine from "lastmove:engine";

const megabytes = 512;
const mostKeptBytes = 128 << 20; // a worker's memory never shrinks
const mostNotes = 100;

/** @type {ReturnType<typeof makeEngine> | undefined} */
let starting;
let notes = 0;

/** @param {WebAssembly.Module} code */
function start(code) {
  starting = makeEngine({
    instantiateWasm: (imports, done) => WebAssembly.instantiate(code, imports).then(done),
    onProgress: (progress) => postMessage({ progress }),
    onNote: (note) => {
      if (++notes <= mostNotes + 1)
        postMessage({ note: notes > mostNotes ? "…" : note.slice(0, 1000) });
    },
  });
}

/**
 * Of a file or a folder.
 * @param {Awaited<ReturnType<typeof makeEngine>>["FS"]} files
 * @param {string} path
 * @returns {import("fflate").ZippableFile}
 */
function contents(files, path) {
  if (!files.isDir(files.stat(path).mode)) return files.readFile(path);
  const names = files.readdir(path).filter((name) => !name.startsWith("."));
  return Object.fromEntries(names.map((name) => [name, contents(files, `${path}/${name}`)]));
}

/** @param {import("./engine.js").Question} question */
async function answer({ path, fields, rules, seconds }) {
  const engine = await /** @type {NonNullable<typeof starting>} */ (starting);
  notes = 0;
  // The files here exist only in the engine's memory.
  engine.FS.writeFile("rules.lua", rules);
  const texts = [path, JSON.stringify(fields)].map((text) => engine.stringToNewUTF8(text));
  const json = engine._respond(texts[0], texts[1], seconds, megabytes);
  const reply = JSON.parse(engine.UTF8ToString(json));
  for (const pointer of [...texts, json]) engine._free(pointer);
  if (path === "/page/generate" && Number(reply.cases) > 0) {
    const zip = zipSync(
      { [String(fields.folder)]: contents(engine.FS, "generated") },
      { level: 1 },
    );
    reply.zip = new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (zip)], {
      type: "application/zip",
    });
  }
  // The next tests need an empty folder, which a new worker has.
  return { reply, isSpent: "zip" in reply || engine.HEAPU8.length > mostKeptBytes };
}

addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) return start(data);
  answer(data).then(
    (message) => postMessage(message),
    // Firefox has a name of its own for a full stack.
    (error) =>
      postMessage({
        isSpent: true,
        isTooDeep:
          /^(Range|Internal)Error$/.test(error?.name) && /stack|recursion/.test(error.message),
      }),
  );
});
