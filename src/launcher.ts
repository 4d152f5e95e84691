// Becomes dist/cli.js, as CommonJS, since starting Node's ES module loader takes a quarter as long as starting Node.
// Loads the chunks that scripts/build-cli.mjs wrote, and keeps V8's bytecode for each one that this Node has used.
// The bytecode lives in the package's own folder: whoever can plant a file there can change cmap itself.
import type { Script } from "node:vm";

/** A hash of all the scripts. V8 itself compares only the length of the source. */
declare const CMAP_SCRIPTS: string;

interface Chunk {
  exports: unknown;
}

type Factory = (chunk: Chunk, require: (name: string) => unknown, url: string) => void;

const fs = process.getBuiltinModule("node:fs");
const vm = process.getBuiltinModule("node:vm");
const url = process.getBuiltinModule("node:url").pathToFileURL(__filename).href;

const CACHE = `${__dirname}/cache/${CMAP_SCRIPTS}-${process.version}-${process.arch}`;
const factories: Record<string, Factory | undefined> = {};
const chunks = new Map<string, Chunk>();
let mayStore = !process.env.NODE_DISABLE_COMPILE_CACHE;

function storedCode(name: string): Buffer | undefined {
  try {
    return process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : fs.readFileSync(`${CACHE}/${name}`);
  } catch {
    return undefined;
  }
}

function discard(name: string): void {
  try {
    fs.unlinkSync(`${CACHE}/${name}`);
  } catch {
    // It is gone, or not ours to remove.
  }
}

/** Compiles every function, so that the code serves any command. V8 accepts only code stored under its usual flags. */
function compileWhole(source: string, filename: string): Script {
  const v8 = process.getBuiltinModule("node:v8");
  v8.setFlagsFromString("--no-lazy");
  try {
    return new vm.Script(source, { filename });
  } finally {
    v8.setFlagsFromString("--lazy");
  }
}

/** Undefined where nothing can be stored, as in a read-only install. That only costs speed. */
function compileAndStore(name: string, source: string, filename: string): Script | undefined {
  const partial = `${name}.${process.pid}-${Math.random().toString(36).slice(2)}`;
  try {
    fs.mkdirSync(CACHE, { recursive: true, mode: 0o755 });
    fs.accessSync(CACHE, fs.constants.W_OK);
    const script = compileWhole(source, filename);
    // V8 does not notice damage, so no other process may see this file before it is whole and on the disk.
    fs.writeFileSync(`${CACHE}/${partial}`, script.createCachedData(), { mode: 0o644, flush: true });
    fs.renameSync(`${CACHE}/${partial}`, `${CACHE}/${name}`);
    return script;
  } catch {
    mayStore = false;
    discard(partial);
    return undefined;
  }
}

function compile(name: string): Script {
  const filename = `${__dirname}/cli/${name}`;
  const source = fs.readFileSync(filename, "utf8");
  const cachedData = storedCode(name);
  if (!cachedData) return (mayStore && compileAndStore(name, source, filename)) || new vm.Script(source, { filename });
  const script = new vm.Script(source, { filename, cachedData });
  // V8 also turns down code made under other flags. A run with flags leaves it, or two kinds of run would take turns.
  if (script.cachedDataRejected && !process.env.NODE_OPTIONS && process.execArgv.length === 0) discard(name);
  return script;
}

function load(name: string): unknown {
  if (!name.startsWith("./")) return module.require(name);
  let chunk = chunks.get(name);
  if (!chunk) {
    chunks.set(name, (chunk = { exports: {} }));
    // A script holds the chunk that it is named after, and may hold more.
    if (!factories[name]) Object.assign(factories, compile(name.slice(2)).runInThisContext());
    factories[name]?.(chunk, load, url);
  }
  return chunk.exports;
}

load("./main.js");
