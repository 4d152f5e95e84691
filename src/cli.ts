#!/usr/bin/env node
import { run } from "./commands/run.js";

// Not awaited: lazy chunks import from this file's chunk, and would wait on it for ever.
void run(process.argv.slice(2)).then((code) => (process.exitCode = code));
