#!/usr/bin/env node
// Becomes dist/cli.js. Loads the chunks that scripts/build-cli.mjs wrote, from their bytecode where it fits:
// V8 turns down what another version of Node compiled, and the source is used instead.
const fs = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");

interface Chunk {
  exports: unknown;
}

type Factory = (chunk: Chunk, require: (name: string) => unknown, url: string) => void;

const factories: Record<string, Factory | undefined> = {};
const chunks = new Map<string, Chunk>();

/** A script holds the chunk that it is named after, and may hold more. */
function factoryOf(name: string): Factory | undefined {
  if (factories[name]) return factories[name];
  const filename = `${import.meta.dirname}/cli${name.slice(1)}`;
  const script = new Script(fs.readFileSync(filename, "utf8"), {
    filename,
    cachedData: fs.readFileSync(`${filename}.v8`),
  });
  return Object.assign(factories, script.runInThisContext() as typeof factories)[name];
}

function load(name: string): unknown {
  if (!name.startsWith("./")) return process.getBuiltinModule("node:module").createRequire(import.meta.url)(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunks.set(name, (chunk = { exports: {} }));
    factoryOf(name)?.(chunk, load, import.meta.url);
  }
  return chunk.exports;
}

load("./main.js");
