import { expect, it } from "vitest";
import { agent, tool, wiredShop } from "./support.js";

const [TREE, DOC] = [".claude/worktrees/fix", ".context/modules/billing.md"];
const INVOICE = `${TREE}/src/billing/invoice.ts`;

it("a file in a nested worktree gets that worktree's facts, or the project's where it has none, and the guard", () => {
  const box = wiredShop().commit();
  box.git("worktree", "add", "-q", TREE);
  box.write({ [`${TREE}/${DOC}`]: box.read(DOC).replace("whole cents", "whole mills") });
  const read = (session_id: string) =>
    agent(box, "claude", "assist", { session_id }).told("PreToolUse", tool("Read", { file_path: box.path(INVOICE) }));
  expect(read("own")).toContain("whole mills");
  const edit = agent(box, "claude", "strict").send(
    "PreToolUse",
    tool("Edit", { file_path: box.path(`${TREE}/${DOC}`) }),
  );
  expect(edit.hookSpecificOutput.permissionDecision).toBe("deny");
  box.remove(`${TREE}/.context`);
  expect(read("none")).toContain("whole cents");
});

it("a stop tells once of reviewed files that changed during the turn, and not of what changed between turns", () => {
  const box = wiredShop().commit();
  const { send } = agent(box);
  send("SessionStart");
  box.write({ [DOC]: `${box.read(DOC)}- By a person.\n` });
  send("UserPromptSubmit", { prompt: "go on" });
  box.write({ [DOC]: box.read(DOC) });
  expect(send("Stop")).toBeUndefined();
  send("UserPromptSubmit", { prompt: "go on" });
  box.write({ [DOC]: `${box.read(DOC)}- By a script.\n` }).remove(".context/modules/db.md");
  send("SessionStart", { source: "compact" });
  expect(send("Stop").systemMessage).toContain(`during the agent's work: ${DOC}, .context/modules/db.md.`);
  expect(send("Stop")).toBeUndefined();
});
