import { expect, test } from "vitest";
import { agent, tool } from "../hosts/support.js";
import { Sandbox } from "../support/sandbox.js";
import { ids } from "../support/shop.js";
import { copies, monorepo, ORG, withMemories } from "./support.js";

const fresh = copies(monorepo);
const PAY = ["-C", "svc/pay"];
const CARD = "svc/pay/src/card.ts";
const RENAMED = { [CARD]: "export function bill() {\n  return 1;\n}\n" };

function reviewed() {
  const box = fresh();
  box.cmap(...PAY, "freshness", "mark-reviewed", "--module", "card");
  return box.commit();
}

test("the root answers for a child's files, and keeps a sibling's facts out", () => {
  const box = fresh();
  const { files, text } = box.json("why", CARD);
  expect(files[0].owner).toBe("svc/pay:card");
  for (const words of ["idempotent", "in cents", "card number", "within a second", "Lines are JSON"])
    expect(text).toContain(words);
  expect(text).not.toContain("plain part");
  expect(box.cmap("why", "lib/log.ts")).not.toMatch(/in cents|plain part/);
  expect(box.cmap("brief", "fix the payment")).toMatch(/idempotent[^]*cd svc\/pay && test -f/);
  expect(box.json("code", "locate", "charge").files[0]).toMatchObject({ path: CARD, module: "svc/pay:card" });
  expect(box.json("search", "idempotent").results[0]).toMatchObject({ origin: "svc/pay", module: "svc/pay:card" });
});

test("a child gets the root's facts that apply to it, and no others", () => {
  const box = fresh();
  const text = box.cmap(...PAY, "why", "src/card.ts");
  expect(text).toMatch(/card number.*from root/);
  expect(text).toContain("within a second");
  expect(text).not.toMatch(/no dependencies|plain part/);
  expect(box.run(["brief", "payment"], { cwd: "svc/pay/src" }).stdout).toContain("card number");
});

test("a memory among fixtures is no child, in either direction", () => {
  const box = fresh();
  expect(box.json("route", "phantom").modules).toEqual([]);
  expect(box.json("verify")).toMatchObject({ passed: true, issues: [] });
  expect(box.cmap("-C", "test/fixtures/old", "brief", "phantom")).not.toContain("card number");
});

test("routing gives the same from the canonical files alone", () => {
  const box = fresh();
  const bare = new Sandbox(
    Object.fromEntries(Object.entries(box.snapshot(/\.git\/|cache/)).filter(([name]) => name.includes(".context/"))),
  );
  expect(ids(box.json("route", "payment").contextModules)).toEqual(["svc/pay:card", "log"]);
  expect(bare.json("route", "payment")).toEqual(box.json("route", "payment"));
});

test("the root's verify and finish cover a child's broken fact", () => {
  const box = reviewed().write(RENAMED);
  const broken = {
    code: "symbol-gone",
    origin: "svc/pay",
    path: "svc/pay/.context/modules/card.md",
    source: { path: CARD },
    message: expect.stringContaining(`(${CARD}:1`),
  };
  expect(box.json("verify", "--drift")).toMatchObject({ passed: false, issues: [broken] });
  expect(box.json("verify", "--base", "HEAD").issues).toMatchObject([broken]);
  expect(box.json("verify", "--changed", "--coverage")).toMatchObject({ issues: [], coverage: { percent: 100 } });
  expect(box.json("why", CARD).doubts[0]).toMatchObject({ grade: "broken", origin: "svc/pay" });
  const finished = box.json("finish", "--run");
  expect(finished).toMatchObject({
    doubts: [broken],
    unowned: [],
    results: [{ passed: true, modules: ["svc/pay:card"] }],
  });
  expect(box.commit().json("verify", "--base", "HEAD").issues).toEqual([]);
});

test("a ban between two nested memories is checked from the root", () => {
  const box = fresh().write({ "svc/pay/src/receipt.ts": 'import { send } from "../../mail/src/send";\nsend();\n' });
  expect(box.json("verify", "--drift").issues).toMatchObject([{ code: "forbidden-import", module: "svc/pay:card" }]);
  expect(box.json(...PAY, "verify", "--drift").issues).toMatchObject([{ code: "unchecked-relation" }]);
});

test("such a ban does not pass in silence where the imports cannot be read", () => {
  const box = fresh().write({ "svc/pay/src/Receipt.kt": "import mail.send\n" });
  expect(box.json("verify", "--drift").issues).toMatchObject([{ code: "unchecked-relation", module: "svc/pay:card" }]);
});

test("with --base, such a ban fails only the branch that crosses it", () => {
  const text = 'import { send } from "../../mail/src/send";\nsend();\n';
  const box = fresh().write({ "svc/pay/src/old.ts": text }).commit();
  box.write({ "svc/pay/src/old.ts": `\n${text}`, "svc/pay/src/fresh.ts": text });
  expect(box.json("verify", "--base", "HEAD").issues).toMatchObject([
    { code: "forbidden-import", source: { path: "svc/pay/src/fresh.ts", line: 1 } },
  ]);
});

test("a fact is filed with the nearest memory, and reviewed from the root", () => {
  const box = fresh();
  const { id, changed } = box.json("remember", "Refunds take a day", "--kind", "trap", "--file", CARD);
  expect(changed).toEqual([expect.stringMatching(/^svc\/pay\/\.context\/inbox\//)]);
  const own = box.json("remember", "Both are paid for", "--kind", "trap", "--file", CARD, "--file", "lib/log.ts").id;
  expect(box.json("inbox", "list").candidates).toMatchObject([{ id: own }, { id, module: "svc/pay:card" }]);
  expect(box.json("inbox", "status").pending).toBe(2);
  expect(ids(box.json("inbox", "list", "--module", "svc/pay:card").candidates)).toEqual([id]);
  expect(ids(box.json("why", CARD).waiting)).toContain(id);
  expect(box.cmap("inbox", "show", id)).toContain("Refunds take a day");
  expect(box.json("inbox", "accept", id, own, "--reviewer", "t").error.message).toContain(
    "One change stays in one memory",
  );
  expect(box.json("inbox", "accept", "--all", "--reviewer", "t")).toMatchObject({
    accepted: [own],
    warnings: [expect.stringContaining("cmap -C svc/pay inbox accept --all")],
  });
  box.cmap("inbox", "reject", id.split(":")[1], "--reason", "Not yet");
  box.cmap("inbox", "reopen", id);
  expect(box.cmap("inbox", "accept", id, "--reviewer", "t")).toContain("cmap -C svc/pay update rollback");
  expect(box.read("svc/pay/.context/modules/card.md")).toMatch(/Refunds take a day\n {2}- Applies to: `src\/card.ts`/);
});

test("a fact is corrected where it stands, but a child does not write to the root", () => {
  const box = fresh();
  const idOf = (words: string) => box.json("why", CARD).facts.find(({ text }) => text.includes(words)).id;
  expect(box.json("forget", idOf("idempotent"), "--reason", "Untrue").origin).toBe("svc/pay");
  expect(box.json("remember", "Money is in pence.", "--replaces", idOf("in cents")).origin).toBe("svc/pay");
  expect(box.json(...PAY, "forget", idOf("card number"), "--reason", "No").error.code).toBe("read-only-memory");
});

test("hooks at the root tell, guard and check a child's memory", () => {
  const box = reviewed();
  const { told, send } = agent(box, "claude", "strict");
  expect(told("SessionStart")).not.toContain("in cents");
  expect(told("PreToolUse", tool("Read", { file_path: CARD }))).toMatch(/idempotent[^]*in cents/);
  const decisionOn = (file_path: string) =>
    send("PreToolUse", tool("Write", { file_path }))?.hookSpecificOutput.permissionDecision;
  expect(decisionOn("svc/pay/.context/BRIEF.md")).toBe("deny");
  expect(decisionOn("test/fixtures/old/.context/BRIEF.md")).toBeUndefined();
  box.write({ ...RENAMED, "svc/mail/.context/BRIEF.md": "# Mail\n" });
  expect(send("Stop").systemMessage).toMatch(/svc\/mail\/.context\/BRIEF.md[^]*svc\/pay\/.context\/modules\/card.md/);
});

test("adopt sets a memory up inside another, which sees it at once and leaves its code to it", () => {
  const code = (folder: string) =>
    ["a", "b", "c"].map((name) => [`${folder}/${name}.ts`, `export const ${name} = 1;\n`]);
  const box = fresh().write(Object.fromEntries([...code("svc/ship/src/labels"), ...code("web/src/pages")]));
  box.cmap("route", "labels");
  expect(box.run(["init"], { cwd: "svc/ship" }).stderr).toContain("--here");
  expect(box.run(["adopt", "--here"], { cwd: "svc/ship" }).status).toBe(0);
  box.cmap("-C", "svc/ship", "inbox", "accept", "--all", "--reviewer", "t");
  expect(box.json("route", "labels").modules[0].origin).toBe("svc/ship");
  const drafted = JSON.stringify(box.json("propose", "modules", "paths").filed.map(({ change }) => change.paths));
  expect(drafted).toContain("web");
  expect(drafted).not.toContain("svc");
});

test("a child's general fact is not the whole project's, and its commands come with a cd", () => {
  const box = reviewed();
  const finish = ["finish", "--changed", `${CARD},lib/log.ts`];
  expect(box.cmap(...finish)).toContain(`in cents. (from svc/pay; ${CARD})`);
  expect(box.cmap(...finish, "--format", "markdown").split("## The whole project")[1]).not.toContain("in cents");
  expect(box.cmap("pack", "payment").match(/`.*test -f.*`/g)).toEqual(["`cd svc/pay && test -f src/card.ts`"]);
});

test("a link that two children share is said once, and holds for the files of both", () => {
  const policy = "links: {org: ../../vendor/org}\n";
  const box = withMemories(reviewed(), { "vendor/org": ORG }).write({
    "svc/pay/.context/policy.yml": policy,
    "svc/mail/.context/policy.yml": policy,
  });
  const files = [CARD, "svc/mail/src/send.ts"];
  expect(box.cmap("why", ...files).match(/from the vault|in UTC/g)).toEqual(["from the vault", "in UTC"]);
  const { facts } = box.json("finish", "--changed", [...files, "lib/log.ts"].join());
  expect(facts.filter(({ text }) => text.includes("vault")).map((fact) => fact.files.sort())).toEqual([files.sort()]);
});

test("strict hooks in a child refuse an edit of the root's reviewed files", () => {
  const box = reviewed();
  const { send } = agent(box, "claude", "strict", { cwd: box.path("svc/pay") });
  const reply = send("PreToolUse", tool("Bash", { command: "echo x >> ../../.context/BRIEF.md" }));
  expect(reply.hookSpecificOutput.permissionDecision).toBe("deny");
});

test("hooks in a child give the facts on the files outside it, but not the root's general ones again", () => {
  const box = reviewed();
  const { told } = agent(box, "claude", "assist", { cwd: box.path("svc/pay") });
  expect(told("SessionStart")).toContain("card number");
  const onLog = told("PreToolUse", tool("Read", { file_path: box.path("lib/log.ts") }));
  expect(onLog).toMatch(/no dependencies[^]*Lines are JSON/);
  expect(onLog).not.toContain("card number");
  expect(told("PreToolUse", tool("Bash", { command: "cat src/card.ts ../mail/src/send.ts > /dev/null" }))).toMatch(
    /idempotent[^]*plain part/,
  );
  expect(told("PreToolUse", tool("Read", { file_path: "../../lib/log.ts" }))).toBeUndefined();
});

test("renaming a module warns of the relations that it leaves in a child", () => {
  expect(fresh().json("module", "rename", "log", "logger").warnings).toEqual([
    expect.stringMatching(/^svc\/pay\/.context\/modules\/card.md:\d+ still names root:log/),
  ]);
});

test("a child's candidate is shown with its paths from the root", () => {
  const box = fresh();
  expect(box.cmap("remember", "Cards expire", "--kind", "trap", "--file", CARD)).toContain(CARD);
  expect(box.cmap("inbox", "list")).toContain(`for ${CARD}`);
});
