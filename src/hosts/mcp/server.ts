import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { REVIEW_COMMANDS } from "../../context/authority.js";
import { splitList } from "../../context/syntax/fields.js";
import { VERSION } from "../../platform/build-info.js";
import type { Project } from "../../platform/project.js";
import { failureText, runTool } from "../agent-tools.js";
import { hostProject } from "../host-project.js";
import { warningLine } from "../warnings.js";
import { TOOLS } from "./tools.js";

const PERSONAL = REVIEW_COMMANDS.map(({ words, flag }) => [...words, flag].filter(Boolean).join(" "));
const INSTRUCTIONS = [
  "cmap is this project's reviewed memory. Call brief before a task and why before changing an unfamiliar file.",
  `Propose facts with remember. These cmap commands are for a person alone: ${PERSONAL.join(", ")}.`,
].join(" ");

/** Without it, Claude Code hides a tool until the model searches for it. */
const ALWAYS_LOAD = { "anthropic/alwaysLoad": true };

function createServer(project: Project): McpServer {
  const server = new McpServer({ name: "cmap", version: VERSION }, { instructions: INSTRUCTIONS });
  for (const [name, tool] of Object.entries(TOOLS)) {
    const annotations = { readOnlyHint: !tool.writes, destructiveHint: false, openWorldHint: false };
    server.registerTool(
      name,
      { description: tool.description, inputSchema: tool.input, annotations, _meta: ALWAYS_LOAD },
      async (input) => {
        try {
          const { text, warnings } = await runTool(project, () => tool.run(project, input as never));
          return { content: [{ type: "text", text: [text, ...warnings.map(warningLine)].join("\n") }] };
        } catch (error) {
          return { content: [{ type: "text", text: failureText(error) }], isError: true };
        }
      },
    );
  }
  const modules = z.string().optional().describe("Module ids between commas; default the busiest");
  const description = "Draft each module's purpose and the rules that its code cannot say, for a person to review.";
  server.registerPrompt("draft-memory", { description, argsSchema: z.object({ modules }) }, async (input) => {
    const { agentRequest } = await import("../../adoption/agent-request.js");
    const asked = runTool(project, () => agentRequest(project, { modules: splitList(input.modules ?? "") }));
    const text = await asked.then((request) => request.text, failureText);
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  });
  return server;
}

/** Serves on standard input and output until the host closes them. Each call reads the files as they are then. */
export function serveMcp(started: Project): void {
  const project = hostProject(started);
  serveStdio(() => createServer(project));
}
