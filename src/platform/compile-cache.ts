// Loads a large CommonJS file with V8's compiled code kept between runs. That code is executed, so it is never kept
// under `.context/` or `node_modules/.cache/`, which a repository can ship. It lives in cmap's own folder.
import fs from "node:fs";
import { createRequire, Module } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { packageFile } from "./build-info.js";
import { readSealed, writeSealed } from "./cache.js";

export interface CompiledModule {
  exports: unknown;
  /** Stores what has been compiled so far, unless a run that got as far as `stage` already did. */
  keep(stage: number): void;
}

/** V8 does not notice damage, so its code is sealed like any cache. A byte for the stage comes before it. */
const LABEL = "v8";

function cacheFileFor(file: string): string | undefined {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return undefined;
  const { size, mtimeMs } = fs.statSync(file);
  const name = [path.basename(file), size, Math.floor(mtimeMs), process.version, process.arch, LABEL].join("-");
  return packageFile(`dist/cache/${name}`);
}

function writeCompiled(file: string, stage: number, script: vm.Script): void {
  writeSealed(LABEL, () => {
    // Serialising is slow, so a read-only install is found out first.
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o755 });
    fs.accessSync(path.dirname(file), fs.constants.W_OK);
    return { file, body: Buffer.concat([Buffer.of(stage), script.createCachedData()]) };
  });
}

/** As `require(file)`, and a later `require` of it gets the same exports. */
export function requireCompiled(file: string): CompiledModule {
  const require = createRequire(file);
  const cacheFile = cacheFileFor(file);
  if (!cacheFile || require.cache[file]) return { exports: require(file), keep: () => undefined };
  const stored = readSealed(cacheFile, LABEL);
  const source = Module.wrap(fs.readFileSync(file).toString());
  const script = new vm.Script(source, { filename: file, cachedData: stored?.subarray(1) });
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
