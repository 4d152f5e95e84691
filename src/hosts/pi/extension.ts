// The entry that Pi loads. It imports nothing of Pi's, which takes plain JSON Schema for parameters.
import { openProject, type Project } from "../../platform/project.js";
import { BRIEF, failureText, proposeFact, REMEMBER, runTool, type FactInput } from "../agent-tools.js";
import { relayFor, type Wiring } from "../relay.js";
import { listen, type PiEvents } from "./events.js";
import { itemsText, type Items } from "./items.js";

interface Parameter {
  type: "string" | "boolean" | "array";
  items?: { type: "string" };
  description: string;
  enum?: readonly string[];
}

/** The part of Pi's `ExtensionAPI` that cmap uses. */
interface Pi extends PiEvents {
  registerTool(tool: object): void;
}

interface Definition {
  description: string;
  required?: Record<string, Parameter>;
  optional?: Record<string, Parameter>;
  run(project: Project, input: never): Promise<Items>;
}

const text = (description: string): Parameter => ({ type: "string", description });
const texts = (description: string): Parameter => ({ type: "array", items: { type: "string" }, description });
const symbols = (): Promise<typeof import("./symbols.js")> => import("./symbols.js");

const TOOLS: Record<string, Definition> = {
  map: {
    description: "List the files of the project or a folder, with what each exports. Use before find or ls.",
    optional: { path: text("A folder; default the current one") },
    run: async (project, { path }: { path?: string }) => (await import("./map.js")).mapItems(project, path),
  },
  search: {
    description:
      "Find symbols, doc headings and endpoints by a part of their name. Not for questions or file contents.",
    required: { query: text("A name, a part of one or a URL; a|b finds either") },
    optional: {
      path: text("Only under this folder"),
      exact: { type: "boolean", description: "The whole name, in the same case" },
    },
    run: async (project, { query, path, exact }: { query: string; path?: string; exact?: boolean }) =>
      (await symbols()).searchItems(project, query, path, exact),
  },
  outline: {
    description:
      "List a source file's declarations, or a Markdown file's sections, with their lines. Use before reading it whole.",
    required: { file: text("The file's path") },
    run: async (project, { file }: { file: string }) => (await symbols()).outlineItems(project, file),
  },
  expand: {
    description:
      "Show a symbol's definitions, callers, callees and tests. Use before changing, renaming or deleting it.",
    required: { symbol: text("Its exact name, or Class.method") },
    run: async (project, { symbol }: { symbol: string }) => (await symbols()).expandItems(project, symbol),
  },
  path: {
    description: "Find a static chain of calls between two symbols. [] does not rule out one made at run time.",
    required: { from: text("The exact name of the caller"), to: text("The exact name of what is called") },
    run: async (project, { from, to }: { from: string; to: string }) => (await symbols()).pathItems(project, from, to),
  },
  brief: {
    description: BRIEF.description,
    required: { task: text(BRIEF.task) },
    async run(project, { task }: { task: string }) {
      const result = await (await import("../../briefing/brief.js")).brief(project, task, { budget: BRIEF.budget });
      return { items: [{ kind: "brief", text: result.text }], warnings: result.warnings };
    },
  },
  remember: {
    description: REMEMBER.description,
    required: { text: text(REMEMBER.text), kind: { ...text("What it is"), enum: REMEMBER.kinds } },
    optional: {
      files: texts(REMEMBER.files),
      file: text(REMEMBER.file),
      symbols: texts(REMEMBER.symbols),
      symbol: text(REMEMBER.symbol),
      when: text(REMEMBER.when),
      module: text("The module's id"),
      replaces: text(REMEMBER.replaces),
    },
    async run(project, input: FactInput) {
      const { warnings, ...outcome } = await proposeFact(project, input);
      return { items: [{ kind: "candidate", ...outcome }], warnings };
    },
  },
};

/** A JSON array. Pi marks a result as an error only if the tool throws. */
async function answer(tool: Definition, cwd: string, input: never): Promise<string> {
  try {
    const project = openProject(cwd);
    return itemsText(project, await runTool(project, () => tool.run(project, input)));
  } catch (error) {
    throw new Error(failureText(error), { cause: error });
  }
}

export default function cmap(pi: Pi, wiring?: Wiring): void {
  const relay = relayFor(wiring);
  if (relay) listen(pi, relay);
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { description, required = {}, optional } = tool;
    pi.registerTool({
      name,
      label: `cmap ${name}`,
      description,
      promptSnippet: description,
      parameters: { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) },
      execute: async (_id: string, input: never, _signal: unknown, _onUpdate: unknown, { cwd }: { cwd: string }) => ({
        content: [{ type: "text", text: await answer(tool, cwd, input) }],
        details: {},
      }),
    });
  }
}
