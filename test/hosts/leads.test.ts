import { describe, expect, it } from "vitest";
import { correctionIn } from "../../src/hosts/hooks/corrections.js";
import type { Sandbox } from "../support/sandbox.js";
import { agent, tool, wiredShop } from "./support.js";

const [POOL, SAID] = ["src/db/pool.ts", "No, never use path.sep here"];
const leads = (box: Sandbox, ...flags: string[]) =>
  box.json("inbox", "list", ...flags).candidates.filter(({ source }) => source === "lead");
const shared = (box: Sandbox) => Object.values(box.snapshot()).join("");

function corrected() {
  const box = wiredShop().commit();
  const host = agent(box);
  host.send("PostToolUse", tool("Edit", { file_path: box.path(POOL) }));
  const asked = host.told("UserPromptSubmit", { prompt: SAID });
  return { box, ...host, asked, id: leads(box)[0]?.id };
}

describe("a correction", () => {
  it.each([
    SAID,
    "remember this for next time",
    "Nope. We use pnpm in this repo, not npm.",
    "That's wrong, the client must not import from server/",
    "stop adding default exports",
    "Looks fine. From now on run the linter before you commit.",
    "I told you, don’t touch the generated files!",
    "no, use the logger instead of console.log",
    "不对，这里不要用 path.sep",
    "记住：金额一律用分",
    "Don't use any in this codebase.",
    "We use pnpm here, not npm",
    "You keep importing lodash. We don't allow it.",
    "Always wrap db calls in a transaction",
    "Important: never call flush() inside a transaction",
    "Never exceed 100 columns",
    "Hmm, no, we don't use axios here",
    "no, that file is generated, edit the schema instead",
    "I said no semicolons",
    "Our convention is snake_case for columns.",
    "Next time run the linter first",
    "No, never use today's date in tests",
  ])("is found in: %s", (prompt) => expect(prompt).toContain(correctionIn(prompt)));

  it.each([
    "no, don't commit yet",
    "No worries, I never use that branch",
    "never mind",
    "no, it always crashes on start",
    "Do you remember that bug from last week?",
    "Add a remember me checkbox to the login form",
    "The retry never fires. Fix it, and don't change the tests.",
    'Change the label to "Remember this device"',
    "Fix this:\n```\n// Never call this twice\n```",
    "ok looks good, run the tests again",
    "Wait, don't push",
    "No, don't do that, just show me the diff",
    "Actually, use red instead of blue for the button",
    "The form should remember its last value",
    "No results are shown when the filter is empty; it should not be blank",
    "We always get a 500 on login. Fix it.",
    "No, the callback is never called",
    "In the future, we might move to Postgres. Add the users table.",
    "Error: you must always call super() first",
    "添加记住密码功能",
    '<pasted id="1">\nNever use foo.\n</pasted> summarise',
  ])("is not found in: %s", (prompt) => expect(correctionIn(prompt)).toBeUndefined());

  it("leaves out the task before it, but not what it points back at", () => {
    expect(correctionIn("Fix the refund. Never round a total.")).toBe("Never round a total.");
    expect(correctionIn("Totals are in cents. Remember that.")).toBe("Totals are in cents. Remember that.");
  });

  it("is not found by a search, which agents run too", () => {
    expect(corrected().box.run(["search", "path.sep"]).stdout).not.toContain(SAID);
  });

  it("waits outside git with the files in play, is asked about once, and comes back after compaction", () => {
    const { box, send, told, asked, id } = corrected();
    expect(asked).toContain(`--kind constraint --file ${POOL} --lead ${id}`);
    expect(leads(box)).toMatchObject([{ summary: SAID, change: { appliesTo: [POOL] } }]);
    expect(told("UserPromptSubmit", { prompt: SAID }) ?? "").not.toContain("--lead");
    send("PreCompact");
    expect(told("SessionStart", { source: "compact" })).toMatch(
      /Leads from this session \(unreviewed.*\n- "No, never use/,
    );
    box.write({ [POOL]: "" });
    send("Stop");
    expect(box.json("inbox", "accept", "--all", "--type", "constraint", "--reviewer", "t").accepted).toEqual([]);
    box.cmap("view", "export", "--include-inbox", "--include-generated", "--out", "site");
    expect(shared(box) + box.cmap("verify", "--stale", "--format", "markdown")).not.toContain("path.sep");
  });

  it("is rejected, and reopened, outside git", () => {
    const { box, id } = corrected();
    box.cmap("inbox", "reject", id, "--reason", "A one-off");
    expect(
      agent(box, "claude", "assist", { session_id: "s2" }).told("UserPromptSubmit", { prompt: SAID }) ?? "",
    ).not.toContain("--lead");
    expect([leads(box), leads(box, "--rejected").length, box.git("status", "--short")]).toEqual([[], 1, ""]);
    box.cmap("inbox", "reopen", id);
    expect([leads(box).length, box.git("status", "--short")]).toEqual([1, ""]);
  });

  it("enters git only as the fact that is accepted, and that can be undone", () => {
    const { box, id } = corrected();
    const { auditId } = box.json("inbox", "accept", id, "--reviewer", "t");
    expect(box.read(".context/modules/db.md")).toContain(`- ${SAID}\n  - Applies to: \`${POOL}\``);
    expect(box.git("status", "--short")).not.toContain("inbox");
    box.cmap("update", "rollback", auditId);
    expect(leads(box)).toHaveLength(1);
  });

  it("is put away once the agent has worded it", () => {
    const { box, id } = corrected();
    box.cmap("remember", "Paths use / on every system", "--kind", "constraint", "--file", POOL, "--lead", id);
    expect([leads(box), shared(box).includes("path.sep")]).toEqual([[], false]);
  });
});

describe("a command that fails and then passes", () => {
  const ERROR = "Error: DATABASE_URL is not set";
  const HOSTS = {
    claude: [
      "Bash",
      "PostToolUse",
      { tool_response: { stdout: "ok" } },
      "PostToolUseFailure",
      { error: `Exit code 1\n${ERROR}` },
    ],
    gemini: [
      "run_shell_command",
      "AfterTool",
      { tool_response: { llmContent: "Output: ok" } },
      "AfterTool",
      { tool_response: { llmContent: `Output: ${ERROR}\nExit Code: 1` } },
    ],
    cursor: [
      "Shell",
      "postToolUse",
      { tool_output: '{"exitCode":0}' },
      "postToolUse",
      { tool_output: JSON.stringify({ exitCode: 1, stderr: ERROR }) },
    ],
  };

  function shell(box: Sandbox, host: keyof typeof HOSTS) {
    const [name, passEvent, passed, failEvent, failed] = HOSTS[host];
    const { told } = agent(box, host);
    return {
      fail: (command: string) => told(failEvent, { ...tool(name, { command }), ...failed }),
      pass: (command: string) => told(passEvent, { ...tool(name, { command }), ...passed }),
    };
  }

  it.each(Object.keys(HOSTS))("leaves a lead in %s", (host) => {
    const box = wiredShop();
    const { fail, pass } = shell(box, host);
    fail("npm test");
    fail("npm run test 2>&1 | tail -5");
    expect(pass("npm run lint")).toBeUndefined();
    expect(pass("TZ=UTC npm test")).toMatch(/failed 2 times[^]*--kind trap --lead/);
    expect(pass("npm test")).toBeUndefined();
    expect(leads(box)[0].summary).toMatch(
      /`npm test` failed 2 times \(.*DATABASE_URL is not set\), then passed as `TZ=UTC npm test`/,
    );
  });

  it("leaves none after single failures, or for a search that found nothing", () => {
    const box = wiredShop();
    const { fail, pass } = shell(box, "claude");
    for (const run of [fail, pass, fail, pass]) run("npm test");
    for (const run of [fail, fail, pass]) run("grep -r nothing .");
    expect(leads(box)).toEqual([]);
  });
});
