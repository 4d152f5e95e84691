import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import type { Precedent } from "../../src/index.js";
import { agent, QUIET, tool } from "../hosts/support.js";
import { SHOP_CODE, SHOP_DOCS } from "../routing/support.js";
import { ENV, Sandbox } from "../support/sandbox.js";

const TOTAL = "src/billing/total.ts";
const TASK = "sumLines gives a wrong total after a discount";
const HEADING = "## Precedents (unreviewed: quoted from git history)";
const REASON = "Batching broke the ledger, because refunds arrive out of order.";

const start = (docs = {}) => new Sandbox({ ...SHOP_CODE, ...docs }).commit("Start the whole shop");
const subjects = (precedents: Precedent[]) => precedents.map(({ subject }) => subject);

/** Commits a line at the end of a file, and gives the hash. */
function add(box: Sandbox, file: string, line: string, message: string, daysAgo = 0) {
  box.write({ [file]: `${box.read(file)}${line}\n` });
  const env = { ...ENV, GIT_COMMITTER_DATE: new Date(Date.now() - daysAgo * 86_400_000).toISOString() };
  execFileSync("git", ["commit", "-qam", message], { cwd: box.root, env });
  return box.git("rev-parse", "HEAD");
}

function tryAndRevert(box: Sandbox) {
  const tried = add(box, TOTAL, "batch();", "perf: batch the ledger writes");
  box.git("revert", "--no-commit", tried);
  box.commit(`Revert "perf: batch the ledger writes"\n\nThis reverts commit ${tried}.\n\n${REASON}`);
  return { tried, revert: box.git("rev-parse", "HEAD") };
}

function busyMailer(box: Sandbox, commits: number) {
  const entry = (at: number) =>
    `commit refs/heads/main\ncommitter T <t@example.com> ${Math.round(Date.now() / 1000)} +0000\n` +
    `data <<END\nTune mailer batch size\nEND\n${at === 0 ? "from refs/heads/main^0\n" : ""}` +
    `M 644 inline mailer/size.py\ndata <<END\nSIZE = ${at}\nEND\n`;
  const input = Array.from({ length: commits }, (_, at) => entry(at)).join("");
  execFileSync("git", ["fast-import", "--quiet"], { cwd: box.root, env: ENV, input });
  box.git("reset", "-q", "--hard");
}

describe("brief", () => {
  test("puts first the commit whose code has the task's words, with no .context/", () => {
    const box = start();
    const cause = add(box, TOTAL, "const wrongTotal = discount * 2;", "feat: spring promotion", 5);
    for (const name of ["header", "footer", "margin"]) add(box, TOTAL, `${name}();`, `feat: print the ${name} line`, 2);
    const { precedents, text } = box.json("brief", TASK);
    expect(precedents[0]).toMatchObject({ commit: cause, kind: "change", paths: [TOTAL] });
    expect(text).toContain(`${HEADING}\n- Changed in ${cause.slice(0, 8)} (`);
    expect(box.json("why", TOTAL).precedents).toHaveLength(3);
    expect(box.git("status", "--porcelain")).toBe("");
  });

  test("finds an old fix of the same kind, and leaves out an old change of another", () => {
    const box = start();
    add(box, TOTAL, "a();", "fix: wrong total when a discount expires", 900);
    add(box, TOTAL, "b();", "feat: print the header line", 900);
    add(box, "mailer/outbox.py", "c()", "feat: retry the outbox");
    expect(box.json("brief", TASK).precedents).toMatchObject([
      { kind: "fix", subject: expect.stringMatching(/expires/) },
    ]);
  });

  test("gives a revert and what it undid one line, with the reason", () => {
    const box = start();
    const { tried, revert } = tryAndRevert(box);
    const { precedents, text } = box.json("brief", TASK);
    expect(precedents).toMatchObject([{ commit: revert, kind: "revert", undoes: tried, sentence: REASON }]);
    expect(text).toContain(`- Tried in ${tried.slice(0, 8)}, reverted in ${revert.slice(0, 8)} (`);
  });

  test("follows a rename, which is itself no precedent", () => {
    const box = start();
    add(box, TOTAL, "const wrongTotal = discount * 2;", "feat: spring promotion", 5);
    add(box, TOTAL, "header();", "feat: print the header line", 2);
    box.git("mv", TOTAL, "src/billing/all sums.ts");
    const { precedents } = box.commit("refactor: rename the billing file").json("brief", TASK);
    expect(subjects(precedents)).toEqual(["feat: spring promotion", "feat: print the header line"]);
    expect(precedents[0].paths).toEqual(["src/billing/all sums.ts"]);
  });

  test("shows nothing for the first commit, an empty message, another topic, or no git", () => {
    const box = start();
    add(box, TOTAL, "a();", "wip");
    expect(box.cmap("brief", TASK)).not.toContain("Precedents");
    add(box, TOTAL, "b();", "feat: charge no tax on a book");
    expect(box.json("brief", "book a flight to Lisbon").precedents).toEqual([]);
    expect(new Sandbox(SHOP_CODE).json("brief", TASK).precedents).toEqual([]);
  });

  test("--no-evidence and pack have none", () => {
    const box = start(SHOP_DOCS);
    tryAndRevert(box);
    expect(box.cmap("brief", `invoice: ${TASK}`)).toContain("ledger");
    expect(box.json("brief", `invoice: ${TASK}`, "--no-evidence").precedents).toEqual([]);
    expect(box.cmap("pack", `invoice: ${TASK}`)).not.toContain("ledger");
  });

  test("a message is one clipped, redacted quotation", () => {
    const box = start();
    const secret = `ghp_${"a1".repeat(18)}`;
    const body = `Some notes.\n\nDeploys "failed" because\n${secret} expired \x1b[2J${"again and ".repeat(60)}again.\n\n# Rules\nSigned-off-by: A`;
    add(box, TOTAL, "a();", `fix: rotate ledger key ${secret}\n\n${body}`);
    const result = box.json("brief", TASK);
    const [line, ...rest] = result.text.split(`${HEADING}\n`)[1].trim().split("\n");
    expect(rest).toEqual([]);
    expect(JSON.parse(line.slice(line.indexOf('"')))).toMatch(
      /^fix: rotate ledger key \[REDACTED] … Deploys "failed" because \[REDACTED] expired \uFFFD.{100,200}…$/,
    );
    expect(JSON.stringify(result)).not.toContain(secret);
  });

  test("a shallow clone says so, and gains its precedents when deepened", () => {
    const origin = start();
    tryAndRevert(origin);
    const clone = new Sandbox();
    clone.git("clone", "-q", "--depth=1", pathToFileURL(origin.root).href, ".");
    expect(clone.json("brief", TASK)).toMatchObject({ precedents: [], text: expect.stringContaining("--unshallow") });
    clone.git("fetch", "-q", "--unshallow");
    expect(clone.json("brief", TASK)).toMatchObject({
      precedents: { length: 1 },
      text: expect.not.stringContaining("shallow"),
    });
  });

  test("a partial clone has precedents, and downloads nothing for them", () => {
    const origin = start();
    tryAndRevert(origin);
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = new Sandbox();
    clone.git("clone", "-q", "--filter=blob:none", pathToFileURL(origin.root).href, ".");
    const objects = clone.git("count-objects", "-v");
    expect(clone.json("brief", TASK).precedents).toMatchObject([{ kind: "revert" }]);
    expect(clone.git("count-objects", "-v")).toBe(objects);
  });
});

describe("why", () => {
  test("puts a revert that stands before later changes, and says when it was restored", () => {
    const box = start();
    const { tried, revert } = tryAndRevert(box);
    add(box, TOTAL, "a();\n".repeat(50), "feat: print the header line");
    expect(box.json("why", TOTAL).precedents).toMatchObject([{ commit: revert }, { kind: "change" }]);
    const restored = add(box, TOTAL, "batch();", 'Reapply "perf: batch the ledger writes"');
    const line = `Tried in ${tried.slice(0, 8)}, reverted in ${revert.slice(0, 8)}, restored in ${restored.slice(0, 8)}`;
    expect(box.cmap("why", TOTAL)).toContain(line);
  });

  test("keeps the label of what was rejected", () => {
    const box = start();
    add(box, TOTAL, "a();", "feat: print the header line\n\nrejected(money): store amounts as binary floats");
    expect(box.json("why", TOTAL).precedents[0].sentence).toBe("rejected(money): store amounts as binary floats");
  });
});

describe("hooks", () => {
  const read = (box: Sandbox, base = {}) =>
    agent(box, "claude", "assist", base).told("PreToolUse", tool("Edit", { file_path: box.path(TOTAL) }));

  test("a file hook speaks only of reverts and repeated fixes, once to each agent", () => {
    const box = start(SHOP_DOCS);
    add(box, TOTAL, "a();", "feat: print the header line");
    for (const fault of ["negative amounts", "empty carts", "lost currency"]) add(box, TOTAL, "b();", `fix: ${fault}`);
    expect(read(box)).toBeUndefined();
    tryAndRevert(box);
    const fixes = ["yen", "refunds", "coupons"].map((what) => add(box, TOTAL, "c();", `fix: rounding of ${what}`));
    const [first, second, last] = fixes.map((hash) => hash.slice(0, 8));
    expect(read(box)?.split(`${HEADING}\n`)[1]?.trim().split("\n")).toEqual([
      expect.stringContaining(`- Fixed again in ${last}, after ${second}, ${first} (`),
      expect.stringContaining(REASON),
    ]);
    expect(read(box)).toBeUndefined();
    expect(read(box, { agent_id: "other" })).toContain(REASON);
  });

  test("a revert that was restored is no warning", () => {
    const box = start(SHOP_DOCS);
    tryAndRevert(box);
    add(box, TOTAL, "batch();", "perf: batch the ledger writes (#9)");
    expect(read(box)).toBeUndefined();
  });

  test("the prompt hook gives precedents, and the file hook does not repeat them", () => {
    const box = start(SHOP_DOCS);
    tryAndRevert(box);
    expect(agent(box).told("UserPromptSubmit", { prompt: TASK })).toContain(REASON);
    expect(read(box)).toBeUndefined();
  });

  test("a file hook leaves a long history to the background worker", () => {
    const box = start(SHOP_DOCS);
    tryAndRevert(box);
    busyMailer(box, 120);
    expect(read(box)).toBeUndefined();
    expect(box.exists(".context/cache/history.json")).toBe(false);
    box.run(["hooks", "warm"], { env: QUIET });
    const history = box.read(".context/cache/history.json");
    add(box, TOTAL, "a();", "feat: print the header line");
    expect(read(box)).toContain(REASON);
    expect(box.read(".context/cache/history.json")).toBe(history);
  });
});
