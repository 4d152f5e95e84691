import { serveMcp } from "../../hosts/mcp/server.js";
import type { Handler } from "../handler.js";

/** Never settles: stdout belongs to the protocol, and the process ends when the host closes stdin. */
export const mcpCommand: Handler<"mcp"> = (project) => new Promise(() => serveMcp(project));
