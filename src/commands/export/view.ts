import { pathToFileURL } from "node:url";
import { CONTEXT, trustOf } from "../../context/layout.js";
import { checkView, exportView, pagePath, type ViewOptions } from "../../export/view/export.js";
import { listTree, resolveInside, statOf } from "../../platform/files.js";
import { plural, shellQuote } from "../../platform/text.js";
import type { Handler } from "../handler.js";
import { launch } from "./launch.js";

export const viewExportCommand: Handler<"view export"> = async (project, flags) => {
  const options: ViewOptions = {
    out: flags.out,
    uiLang: flags.uiLang,
    freshness: flags.includeSupport ?? flags.includeFreshness,
    evidence: flags.includeSupport ?? flags.includeGenerated,
    inbox: flags.includeSupport ?? flags.includeInbox,
    links: flags.links,
  };
  if (flags.check) {
    const result = await checkView(project, options);
    if (result.upToDate) return { data: result, text: `${result.path} is up to date.` };
    const state = result.exists ? "out of date, or was written with other flags" : "missing";
    return { data: result, text: `${result.path} is ${state}.\n  fix: Run this command without --check.`, exitCode: 1 };
  }
  const result = await exportView(project, options);
  const { path, changed, modules, candidates } = result;
  const holds = plural(modules, "module") + (candidates ? ` and ${plural(candidates, "candidate")}` : "");
  const text = `${changed.length > 0 ? "Wrote" : "Unchanged:"} ${path}, with ${holds}.`;
  const hint = `Open it with: cmap view open${flags.out === undefined ? "" : ` --out ${shellQuote(flags.out)}`}`;
  const empty = modules === 0 && !options.inbox ? ["Add --include-inbox to see proposed modules too."] : [];
  return { data: result, text, hints: [...empty, hint] };
};

export const viewOpenCommand: Handler<"view open"> = async (project, { out, browser }) => {
  const path = pagePath(project, out);
  const file = resolveInside(project.root, path);
  const written = statOf(file)?.mtimeMs;
  const missing = written === undefined;
  if (missing) await exportView(project, { out });
  const url = pathToFileURL(file).href;
  const warnings = await launch(url, browser);
  const docs = listTree(project.root, CONTEXT).filter((doc) => trustOf(doc) === "canonical");
  if (!missing && docs.some((doc) => (statOf(`${project.root}/${doc}`)?.mtimeMs ?? 0) > written)) {
    warnings.push("A doc has changed since the page was written. Run `cmap view export` again.");
  }
  return { data: { path, url }, text: url, warnings, hints: missing ? [`Wrote ${path}.`] : [] };
};
