import { describe, expect, it } from "vitest";
import { fixture } from "../support/fixture.js";
import { Sandbox } from "../support/sandbox.js";
import { ids } from "../support/shop.js";

const TASK = "多人对话页面消息发不出去";
const FILE = "src/commands/route.ts";
const REPORT = "update-2026-03-01t09-30-00-123z";
const ALIAS = "candidate-2026-03-01t09-30-00-0123456789";
const RELATION = "relation-2026-03-01t09-30-00-abcdef0123";

describe("a folder that cmap 0.2 wrote", () => {
  it("opens whole, and reading it changes nothing", () => {
    const box = fixture("cmap-0.2");
    expect(ids(box.json("route", TASK).contextModules)).toEqual(["chat", "route"]);
    expect(box.json("route", "a lost visitor").modules[0].id).toBe("route");
    const brief = box.cmap("brief", TASK, "--no-evidence");
    expect(brief).toMatch(/Retry failed sends[^]*never drops a message[^]*Poll, do not push[^]*npm test/);
    expect(brief).not.toMatch(/TODO|Not recorded/);
    expect(ids(box.json("inbox", "list").candidates).sort()).toEqual([ALIAS, RELATION, REPORT]);
    expect(box.cmap("evidence", "list", "--module", "route")).toContain("Rooms verified");
    expect(box.cmap("policy", "show")).toMatch(/"max_inbox_pending": 10[^]*"generated_evidence_max_entries": 20/);
    expect(box.run(["freshness", "diff"]).status).toBe(0);
    const { passed, issues } = box.json("verify");
    expect([passed, ...new Set(issues.map(({ code }) => code).sort())]).toEqual([
      true,
      "graph-stale",
      "legacy-evidence",
      "placeholder",
    ]);
    expect(box.git("status", "--porcelain")).toBe("");
  });

  it("has its candidates accepted, its counters continued and its backups restored", () => {
    const box = fixture("cmap-0.2");
    box.cmap("inbox", "accept", ALIAS, RELATION, "--reviewer", "test");
    expect(ids(box.json("route", "lobby", "--record-usage").contextModules)).toEqual(["route", "chat"]);
    expect(JSON.parse(box.read(".context/generated/stats/route-usage.json")).total).toBe(4);
    box.cmap("cp", "restore", "2026-02-28t08-00-00-000z-ab12cd");
    expect(box.read(".context/ideas/_inbox.md")).toContain("Private rooms");
  });
});

/** Runs lines of `command => what it prints`, in order; each must exit 0. */
function play(box: Sandbox, script: string) {
  for (const line of script.trim().split(/\s*\n\s*/)) {
    const [command, printed] = line.split(" => ");
    const [call, from] = command.split(" < ");
    const args = call.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const { status, stdout, stderr } = box.run(args, { input: from && box.read(from) });
    expect
      .soft({ status, output: stdout + stderr }, command)
      .toEqual({ status: 0, output: expect.stringMatching(new RegExp(printed, "i")) });
  }
}

function withInputs() {
  const json = JSON.stringify;
  return fixture("cmap-0.2").write({
    "payload.json": json({ session_id: "s", prompt: TASK }),
    "patch.json": json({
      schema: "cmap.map_patch.v2",
      summary: "Pause",
      operations: [{ op: "checkpoint.write", confidence: 0.9, fields: { task: "Patched", next: "Go on" } }],
    }),
    "relations.json": json({
      schema: "cmap.relation_patch.v1",
      operations: [
        { op: "relation.candidate.add", summary: "Reads rooms", from: "chat", to: "route", relation: "reads_from" },
      ],
    }),
    "bench/tasks.jsonl": json({
      task: TASK,
      expected_modules: ["chat"],
      bad_modules: ["route"],
      expected_context_modules: ["route"],
    }),
    ".planning/plan.md": "- Decision: we decided to keep rooms small.\n",
    ".gsd/plan.md": "- Decision: we decided to keep rooms open.\n",
    "notes.md": "one\ntwo\nthree\n",
  });
}

describe("every line of cmap 0.2's quick start and command table", () => {
  it("sets up a new or an existing project", () => {
    play(
      new Sandbox(),
      "version => ^\\d+\\.\\d+\n bootstrap --init --host both --skill => start-here\n verify => passed",
    );
    play(
      new Sandbox(),
      "init --auto => created\n bootstrap --host claude --skill => CLAUDE.md\n bootstrap --host codex --skill => AGENTS.md",
    );
    play(
      new Sandbox({ "src/a/one.ts": "export const one = 1;\n" }),
      `adopt => inbox
       install --host both --mode print => cmap:start
       install --host claude => CLAUDE.md
       install --host codex => AGENTS.md
       install --host both => .
       install --host both --backup => .
       install --host both --force => .
       install --host both --hooks reminder => .context/hooks
       install --host both --hooks assist => hooks
       skill export --host codex => .cmap/skills/cmap
       skill export --host claude => .claude/skills/cmap
       skill export --host generic => up to date
       skill export --check => up to date
       bootstrap --host both --skill => start-here
       doctor => context
       verify => passed`,
    );
  });

  it("routes, briefs and hands off", () => {
    play(
      withInputs(),
      `route ${TASK} --max-context 4 => chat
       route ${TASK} --graph => chat depends_on route
       route "nothing known" --write-alias-candidate => inbox
       checkpoint write --task ${TASK} --next "Read routed module docs" => CHECKPOINT.md
       checkpoint read => Read routed module docs
       brief ${TASK} --max-context 4 --out .context/out/brief.md => out/brief.md
       pack ${TASK} --budget 1200 --format markdown --out .context/out/pack.md => out/pack.md
       checkpoint close => closed
       checkpoint clear => cleared
       checkpoint --goal Rooms --done Sending --left-off Retries --next Backoff => STATUS.md
       status => Backoff
       log add "Tried it" => logs/current.md
       idea add "Try this" => ideas/_inbox.md
       add-module rooms => modules/rooms.md
       graph build => 3 modules
       graph explain route => chat depends_on route
       benchmark route --file bench/tasks.jsonl => top-1 100%
       benchmark route --file bench/tasks.jsonl --min-top1 80 --min-top3 80 --min-context 80 --max-bad 0 => context 100%
       codex start ${TASK} => chat
       codex finish --task ${TASK} --verified "npm test" => .
       codex guard --changed => .
       codex handoff => .`,
    );
  });

  it("takes in patches, evidence and candidates", () => {
    const box = withInputs();
    const request = /\.context\/out\/update-request-\S+\.md/.exec(box.cmap("finish", "--agent", "--task", TASK))[0];
    const { backupId } = box.json("update", "--agent", "--from", "patch.json", "--apply-routine");
    const cut = /Backup: (\S+)/.exec(box.cmap("cp", "delete", "notes.md:1-1"))[1];
    play(
      box,
      `update rollback ${backupId} => CHECKPOINT.md
       checkpoint read => Retry failed sends
       cp restore ${cut} => notes.md
       cp copy notes.md:1-2 notes.md:end => notes.md
       cp move notes.md:1-1 notes.md:4 => Backup:
       finish => notes.md
       finish --changed ${FILE} => route
       update --agent --from patch.json => checkpoint.write
       update --agent --from ${request} --apply-routine => .
       evidence append --module route --file ${FILE} --summary "Route behavior verified" => route
       evidence list --module route => Route behavior verified
       evidence migrate --from-module-docs --dry-run => Route checked
       evidence migrate --from-module-docs --apply => Moved 1 entry
       policy show => routine_confidence
       policy validate => .
       inbox status => \\d
       inbox triage => risk|medium
       inbox promote ${REPORT} --dry-run => ${REPORT}
       inbox archive ${REPORT} => archived
       inbox promote ${ALIAS} --apply => accepted
       route lobby => alias "lobby"
       relate request --task ${TASK} --changed ${FILE} --out .context/out/relation-request.md => relation-request.md
       relate ingest --from relations.json --dry-run => Reads rooms
       relate ingest --from relations.json --write-inbox => Reads rooms
       relate promote ${RELATION} --dry-run => used_by
       inbox reject ${RELATION} --reason Redundant => rejected
       reconcile --adapter gsd-v1 --from .planning => rooms small
       reconcile --adapter gsd-v2 --from .gsd => rooms open`,
    );
  });

  it("verifies, exports and runs hooks", () => {
    const modes = ["observe", "assist", "strict"];
    play(
      withInputs(),
      `freshness snapshot => freshness.json
       freshness diff => .
       freshness mark-reviewed --module route --evidence "Reviewed route semantics" => route
       verify --changed => unmapped-file
       verify --stale => passed
       verify --freshness => passed
       verify --coverage --changed => 100%
       verify --ci --format markdown => ^# cmap verify
       obsidian export => _cmap/salon
       obsidian export --check => up to date
       obsidian open route => obsidian://open
       obsidian pull --dry-run => .
       view export --ui-lang zh-CN --out _cmap-view => _cmap-view/index.html
       view export --include-support --out _cmap-view => _cmap-view/index.html
       view export --out _cmap-view => _cmap-view/index.html
       view export --check --out _cmap-view => up to date
       ${modes.map((mode) => `hooks render --host codex --mode ${mode} => .codex/hooks.json`).join("\n")}
       ${modes.map((mode) => `hooks render --host claude --mode ${mode} => claude.settings.generated.json`).join("\n")}
       hooks ingest --host codex --event UserPromptSubmit --mode assist < payload.json => additionalContext.*never drops
       hooks test --event UserPromptSubmit --mode assist --prompt ${TASK} => never drops
       hooks test --event PostToolUse --mode observe --tool Read --file ${FILE} => .
       hooks stop --profile observe --changed ${FILE} => .
       hooks stop --profile assist --changed ${FILE} --summary "Observed route work" => .
       evidence list --module route => Observed route work`,
    );
  });
});
