// Loads a large CommonJS file with V8's compiled code kept between runs. That code is executed, so it is never kept
// under `.context/`: it lives in the `node_modules` that holds the file, where a writer could change the file itself.
import fs from "node:fs";
import { createRequire, Module } from "node:module";
import path from "node:path";
import vm from "node:vm";
import zlib from "node:zlib";
import { systemCode } from "./errors.js";

export interface CompiledModule {
  exports: unknown;
  /** Stores what has been compiled so far, unless a run that got as far as `stage` already did. */
  keep(stage: number): void;
}

/** A byte for the stage, then a checksum: V8 does not notice damage. */
const HEADER = 5;

function cacheFileFor(file: string): string | undefined {
  const cut = file.lastIndexOf(`${path.sep}node_modules${path.sep}`);
  if (cut < 0 || process.env.NODE_DISABLE_COMPILE_CACHE) return undefined;
  const { size, mtimeMs } = fs.statSync(file);
  const name = [path.basename(file), size, Math.floor(mtimeMs), process.version, process.arch].join("-");
  return path.join(file.slice(0, cut), "node_modules", ".cache", "cmap", name);
}

function readCompiled(cacheFile: string): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(cacheFile);
    return bytes.readUInt32LE(1) === zlib.crc32(bytes.subarray(HEADER)) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function writeCompiled(cacheFile: string, stage: number, script: vm.Script): void {
  const partial = `${cacheFile}.${process.pid}.tmp`;
  try {
    fs.mkdirSync(path.dirname(cacheFile), { recursive: true });
    fs.accessSync(path.dirname(cacheFile), fs.constants.W_OK);
    const bytes = Buffer.concat([Buffer.alloc(HEADER, stage), script.createCachedData()]);
    bytes.writeUInt32LE(zlib.crc32(bytes.subarray(HEADER)), 1);
    fs.writeFileSync(partial, bytes);
    fs.renameSync(partial, cacheFile);
  } catch (error) {
    // A read-only install only costs speed.
    if (!systemCode(error)) throw error;
    if (fs.existsSync(partial)) fs.rmSync(partial, { force: true });
  }
}

/** As `require(file)`, and a later `require` of it gets the same exports. */
export function requireCompiled(file: string): CompiledModule {
  const require = createRequire(file);
  const cacheFile = cacheFileFor(file);
  if (!cacheFile || require.cache[file]) return { exports: require(file), keep: () => undefined };
  const stored = readCompiled(cacheFile);
  const source = Module.wrap(fs.readFileSync(file).toString());
  const script = new vm.Script(source, { filename: file, cachedData: stored?.subarray(HEADER) });
  const loaded = new Module(file);
  const run = script.runInThisContext() as (...wrapperArguments: unknown[]) => void;
  run(loaded.exports, require, loaded, file, path.dirname(file));
  require.cache[file] = Object.assign(loaded, { filename: file, loaded: true });
  let kept = script.cachedDataRejected ? 0 : (stored?.[0] ?? 0);
  return {
    exports: loaded.exports,
    keep(stage) {
      if (stage > kept) writeCompiled(cacheFile, (kept = stage), script);
    },
  };
}
