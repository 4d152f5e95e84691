// The docs' text, parsed for the page.
import { posix } from "node:path";
import { factKindOf, headingKey } from "../../context/headings.js";
import { PATHS } from "../../context/layout.js";
import type { Context, Fact, ModuleDoc } from "../../context/model.js";
import { escapeBlock } from "../../context/syntax/escape.js";
import type { Checkpoint } from "../../handoff/model.js";
import { parentOf } from "../../platform/paths.js";
import { clip } from "../../platform/text.js";
import { addressOf } from "../address.js";
import type { CheckpointField, DocSection, ModulePage, OpenCheckpoint, Rich } from "./model.js";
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
  const { id, purpose, docPath } = module;
  const written = module.sections
    .filter(({ text }) => text)
    .map(({ heading, depth, text }) => ({
      heading: depth === 1 ? "" : heading,
      kind: headingKey(heading) === "purpose" ? ("purpose" as const) : factKindOf(heading),
      body: render(text, docPath),
    }));
  const stated = written.find(({ kind }) => kind === "purpose");
  // MAP.md's row stands in for a doc that states no purpose.
  const lead = stated ?? { heading: "", kind: "purpose" as const, body: purpose ? render(purpose, docPath) : [] };
  const sections = [lead, ...written.filter((section) => section !== lead)];
  return { id, files, summary: clip(plainText(lead.body), 240), sections };
}

export function projectRules({ constraints, traps }: Context, render: Renderer): DocSection[] {
  const item = ({ text, path }: Fact): Rich => ({ tag: "li", children: render(text, path) });
  return [constraints, traps].flatMap((facts): DocSection[] =>
    facts[0] ? [{ heading: "", kind: facts[0].kind, body: [{ tag: "ul", children: facts.map(item) }] }] : [],
  );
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
