#!/usr/bin/env node
// Becomes dist/cli.js. Loads the chunks that scripts/build-cli.mjs wrote, from their bytecode where it fits:
// V8 turns down what another version of Node compiled, and the source is used instead.
const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");

interface Chunk {
  exports: unknown;
}

type Factory = (chunk: Chunk, require: (name: string) => unknown, url: string) => void;

const folder = `${import.meta.dirname}/cli`;
const chunks = new Map<string, Chunk>();

function load(name: string): unknown {
  if (!name.startsWith("./")) return process.getBuiltinModule("node:module").createRequire(import.meta.url)(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunks.set(name, (chunk = { exports: {} }));
    const filename = folder + name.slice(1);
    const script = new Script(fs.readFileSync(filename, "utf8"), { filename, cachedData: fs.readFileSync(`${filename}.v8`) });
    (script.runInThisContext() as Factory)(chunk, load, import.meta.url);
  }
  return chunk.exports;
}

load("./main.js");
