import { serveMcp } from "../../hosts/mcp/server.js";
import type { Project } from "../../platform/project.js";
import type { Outcome } from "../command.js";

/** Never settles: stdout belongs to the protocol, and the process ends when the host closes stdin. */
export function mcpCommand(project: Project): Promise<Outcome> {
  return new Promise(() => serveMcp(project));
}
