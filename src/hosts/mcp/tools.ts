// No tool here accepts a candidate or changes a fact. Each loads its code on first use, and answers in text
// alone: given structured content too, some hosts show the model that longer form in its place.
import { z } from "zod";
import type { Project } from "../../platform/project.js";
import { redact } from "../../platform/redact.js";
import { BRIEF, proposeFact, REMEMBER, type Warned } from "../agent-tools.js";
import type { CODE_QUERIES } from "./code-queries.js";

export interface ToolAnswer extends Warned {
  text: string;
}

export interface Tool<Input = never> {
  description: string;
  input: z.ZodObject;
  /** It writes a checkpoint or a candidate. */
  writes?: true;
  run(project: Project, input: Input): Promise<ToolAnswer>;
}

function tool<Schema extends z.ZodObject>(definition: Tool<z.output<Schema>> & { input: Schema }): Tool {
  return definition;
}

const optional = (about: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(about);

const QUERIES: Record<keyof typeof CODE_QUERIES, string> = {
  locate: "files a task will likely change",
  find: "where a name is declared",
  search: "symbols and headings by words",
  outline: "a file's declarations",
  relates: "a file's imports and dependents",
  callers: "calls of a symbol",
  calls: "what a symbol calls",
  path: "a call chain from target to `to`",
  impact: "all that changing a file or symbol reaches",
  affected: "tests for a file or symbol, or with no target for the uncommitted changes",
  routes: "HTTP routes, or those serving a URL",
  map: "the most central declarations",
};

const brief = tool({
  description: BRIEF.description,
  input: z.strictObject({
    task: z.string().describe(BRIEF.task),
    budget: z.int().min(50).max(20_000).optional().describe(`Most tokens; default ${BRIEF.budget}`),
    files: z.boolean().optional().describe("Also give likely files and past commits, which is slower"),
  }),
  async run(project, { task, budget = BRIEF.budget, files = false }) {
    return (await import("../../briefing/brief.js")).brief(project, task, { budget, evidence: files });
  },
});

const why = tool({
  description:
    "Call before changing files. Gives each one's module, with its constraints, traps, decisions and their ids.",
  input: z.strictObject({ files: z.array(z.string()).min(1) }),
  async run(project, { files }) {
    return (await import("../../briefing/why.js")).why(project, files, { budget: BRIEF.budget });
  },
});

const search = tool({
  description:
    "Search the project's memory, not its code: was this decided, tried or noted before? Each hit says how far to trust it.",
  input: z.strictObject({ query: z.string() }),
  async run(project, { query }) {
    const result = await (await import("../../briefing/search.js")).search(project, query);
    return { ...result, text: (await import("../../briefing/search-text.js")).searchText(result) };
  },
});

const checkpoint = tool({
  description:
    "Where the work stands. With task and next it writes the checkpoint for the next session; with neither it reads it.",
  writes: true,
  input: z.strictObject({
    action: z.enum(["read", "write", "close"]).optional().describe("close when the task is done"),
    task: z.string().optional(),
    next: optional("The very next step"),
    hypothesis: z.string().optional(),
    files: z.array(z.string()).optional().describe("Changed so far"),
    verified: optional("What was checked, and how"),
    failed: optional("What fails or is pending"),
    doNotRedo: optional("What was tried in vain"),
    name: optional("Keeps it apart from other work"),
  }),
  async run(project, { name, action: asked, ...fields }) {
    const action = asked ?? (Object.keys(fields).length > 0 ? "write" : "read");
    if (action === "read") {
      const { text, warnings } = await (await import("../../handoff/read.js")).readCheckpoint(project, { name });
      return { text: redact(text), warnings };
    }
    const { closeCheckpoint, writeCheckpoint } = await import("../../handoff/checkpoint.js");
    if (action === "close") return { text: `Closed ${(await closeCheckpoint(project, fields, { name })).path}.` };
    return { text: `Wrote ${(await writeCheckpoint(project, { task: "", next: "", ...fields }, { name })).path}.` };
  },
});

const remember = tool({
  description: REMEMBER.description,
  writes: true,
  input: z.strictObject({
    text: z.string().describe(REMEMBER.text),
    kind: z.enum(REMEMBER.kinds),
    files: z.array(z.string()).optional().describe(REMEMBER.files),
    file: optional(REMEMBER.file),
    symbols: z.array(z.string()).optional().describe(REMEMBER.symbols),
    symbol: optional(REMEMBER.symbol),
    when: optional(REMEMBER.when),
    module: z.string().optional(),
    lead: optional(REMEMBER.lead),
    replaces: optional(REMEMBER.replaces),
    evidence: z.array(z.string()).optional().describe("What shows it: path:line, a commit, an error"),
  }),
  async run(project, input) {
    const { message, warnings } = await proposeFact(project, input);
    return { text: message, warnings };
  },
});

const code = tool({
  description: `Ask the code as it is now. TypeScript, JavaScript, Python, Go, Rust and Java; locate takes any language. ${Object.entries(
    QUERIES,
  )
    .map(([name, about]) => `${name}: ${about}.`)
    .join(" ")}`,
  input: z.strictObject({
    query: z.enum(Object.keys(QUERIES) as (keyof typeof QUERIES)[]),
    target: optional("The symbol (name or Class.method), file, task, words or URL"),
    to: z.string().optional(),
    in: optional("The declaring file, where several declare the symbol"),
    depth: z.int().min(0).max(20).optional().describe("For callers and calls; default 1"),
    limit: z.int().min(0).max(500).optional().describe("Most rows"),
  }),
  async run(project, { query, target = "", ...request }) {
    return (await import("./code-queries.js")).CODE_QUERIES[query](project, target, request);
  },
});

export const TOOLS: Record<string, Tool> = { brief, why, search, checkpoint, remember, code };
