// Starts the installed hook, which runs before each of an agent's tool calls. As modules it would be 40 files
// to load and compile each time; so it is one script, dist/hook.js, whose compiled code is kept between runs.
// This file is all that every run loads, so it imports nothing.
import type { Script } from "node:vm";
import type * as Main from "./main.js";

const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");

interface Compiled {
  /** Of the script that it was made from. */
  stamp: string;
  /** The kinds of run whose functions it holds: V8 compiles a function when it is first called. */
  kinds: string[];
  code?: Buffer;
}

function readCompiled(file: string, stamp: string): Compiled {
  try {
    const bytes = fs.readFileSync(file);
    const headerEnd = bytes.indexOf("\n");
    const [was, ...kinds] = bytes.toString("latin1", 0, headerEnd).split(" ");
    if (was === stamp) return { stamp, kinds, code: bytes.subarray(headerEnd + 1) };
  } catch {
    // The first run.
  }
  return { stamp, kinds: [] };
}

function keepCompiled(file: string, { stamp, kinds }: Compiled, script: Script): void {
  const partial = `${file}.${process.pid}.tmp`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(partial, `${[stamp, ...kinds].join(" ")}\n`);
    fs.appendFileSync(partial, script.createCachedData(), { flush: true });
    fs.renameSync(partial, file);
  } catch {
    // A read-only install only costs speed.
    if (fs.existsSync(partial)) fs.unlinkSync(partial);
  }
}

export async function runInstalledHook(host: string, mode: string, plugin: boolean): Promise<never> {
  const bundle = path.join(import.meta.dirname, "hook.js");
  // Compiled code is executed, so it lives with cmap's own files and never in the project.
  const store = path.join(bundle, `../../node_modules/.cache/cmap/hook-${process.version}-${process.arch}`);
  const { size, ctimeMs } = fs.statSync(bundle);
  const compiled = readCompiled(store, `${size}:${ctimeMs}`);
  const source = fs.readFileSync(bundle, "latin1");
  const script = new (process.getBuiltinModule("node:vm").Script)(source, {
    filename: bundle,
    cachedData: compiled.code,
  });
  const module = { exports: {} as typeof Main };
  const require = (name: string): unknown => process.getBuiltinModule("node:module").createRequire(bundle)(name);
  (script.runInThisContext() as (...scope: unknown[]) => void)(module, require, import.meta.url);

  const { exitCode, kind } = await module.exports.main(host, mode, plugin);
  const kinds = script.cachedDataRejected ? [] : compiled.kinds;
  if (kind && !kinds.includes(kind)) keepCompiled(store, { ...compiled, kinds: [...kinds, kind] }, script);
  // A chore may still be waiting for another writer.
  process.exit(exitCode);
}
