// The docs' text, parsed for the page.
import { posix } from "node:path";
import { factKindOf, headingKey } from "../../context/headings.js";
import { PATHS } from "../../context/layout.js";
import type { Context, ModuleDoc } from "../../context/model.js";
import { escapeBlock } from "../../context/syntax/escape.js";
import type { Checkpoint } from "../../handoff/model.js";
import { parentOf } from "../../platform/paths.js";
import { clip } from "../../platform/text.js";
import { addressOf } from "../address.js";
import type { CheckpointField, ModulePage, OpenCheckpoint, PageFact, Rich } from "./model.js";
import { plainText } from "./plain-text.js";
import { richText } from "./rich-text.js";

export type Renderer = (markdown: string, path: string) => Rich[];

const CHECKPOINT_FIELDS: CheckpointField[] = ["task", "next", "hypothesis", "failed", "doNotRedo", "verified", "files"];

/** Renders Markdown so that links between docs lead to their pages. */
export function rendererFor({ modules, decisions }: Context): Renderer {
  const addresses = new Map([
    ...modules.map(({ id, docPath }) => [docPath, addressOf("module", id)] as const),
    ...decisions.map(({ id, path }) => [path, addressOf("decisions", path === PATHS.decisionLog ? "" : id)] as const),
  ]);
  return (markdown, path) =>
    richText(markdown, path, (url) => {
      const file = url.replace(/#.*/, "");
      return addresses.get(posix.join(parentOf(path), file)) ?? addresses.get(file);
    });
}

export function modulePage(module: ModuleDoc, files: number, render: Renderer): ModulePage {
  const { id, docPath } = module;
  const written = module.sections.filter(({ heading, text }) => text && !factKindOf(heading));
  const stated = written.find(({ heading }) => headingKey(heading) === "purpose");
  // MAP.md's row stands in for a doc that states no purpose.
  const purpose = render(stated?.text ?? module.purpose, docPath);
  const sections = written
    .filter((section) => section !== stated)
    .map(({ heading, depth, line, endLine, text }) => ({
      heading: depth === 1 ? "" : heading,
      line,
      endLine,
      body: render(text, docPath),
    }));
  return { id, files, summary: clip(plainText(purpose), 240), purpose, sections };
}

export function pageFacts(context: Context, render: Renderer): PageFact[] {
  return [...context.modules, context]
    .flatMap(({ constraints, traps }) => [...constraints, ...traps])
    .map(({ text, ...fact }) => ({ ...fact, body: render(text, fact.path) }));
}

export function openCheckpoint(checkpoint: Checkpoint, render: Renderer): OpenCheckpoint {
  const { path, name, branch, updatedAt, files = [] } = checkpoint;
  const fileList = files.flatMap((file): Rich[] => [{ tag: "code", children: [file] }, " "]);
  const fields = CHECKPOINT_FIELDS.map((field) => ({
    field,
    body: field === "files" ? fileList : render(escapeBlock(checkpoint[field] ?? ""), path),
  }));
  return { path, name, branch, updatedAt, fields: fields.filter(({ body }) => body.length > 0) };
}
