import { listLinks, type Memories } from "../../memories/list.js";
import { plural } from "../../platform/text.js";
import { addLink, removeLink } from "../../review/links.js";
import type { Handler } from "../handler.js";
import { listed, undoableOutcome } from "../outcome.js";

export const addCommand: Handler<"link add"> = async (project, input) =>
  undoableOutcome(await addLink(project, input.name, input.path, input));

export const removeCommand: Handler<"link remove"> = async (project, input) =>
  undoableOutcome(await removeLink(project, input.name, input));

function contents({ modules, facts = 0, decisions = 0 }: Omit<Memories["links"][number], "path" | "present">): string {
  if (modules === undefined) return "not on this machine";
  return [plural(modules, "module"), plural(facts, "fact"), plural(decisions, "decision")].join(", ");
}

export const listCommand: Handler<"link list"> = async (project) => {
  const memories = await listLinks(project);
  const lines = [
    ...listed("Links", memories.links, (link) => `${link.name}: ${link.path} (${contents(link)})`),
    ...listed(
      "Other memories",
      memories.others,
      (one) => `${one.name}: ${one.kind}, at ${one.folder} (${contents(one)})`,
    ),
  ];
  const hints = lines.length > 0 ? [] : ["Add one with: cmap link add NAME PATH"];
  return { data: memories, text: lines.join("\n") || "No links.", hints };
};
