import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { factId } from "../../src/context/fact-id.js";
import { readContext } from "../../src/context/read.js";
import { decodeVerbatim, encodeVerbatim } from "../../src/context/writer/encoding.js";
import { Fingerprints } from "../../src/evidence/fingerprints.js";
import { editLines } from "../../src/review/line-blocks.js";
import { migrateEncoding } from "../../src/review/migrate-encoding.js";
import { mergeModule } from "../../src/review/modules/reshape.js";
import { rollback } from "../../src/review/undo/rollback.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc, shop } from "../support/shop.js";

const DOC = ".context/modules/db.md";
/** Each character is one byte. */
const bytes = (text: string) => Buffer.from(text, "latin1");
const utf8 = (text: string) => Buffer.from(text).toString("latin1");
const doc = (...facts: string[]) =>
  bytes(moduleDoc("db", "paths: [src/db]", `## Traps\n\n${facts.map((fact) => `- ${fact}\n`).join("")}`));
const bytesOf = (box: Sandbox, name = DOC) => fs.readFileSync(box.path(name));
const trapsOf = async (box: Sandbox) => (await readContext(box.root)).modules.find(({ id }) => id === "db").traps;

describe("a doc that is not valid text", () => {
  const stray = doc(utf8("会话三十分钟后过期"), "caf\xe9");

  it("is read as far as it is, with a warning that names the line and the fix", () => {
    const box = shop({ [DOC]: stray });
    box.write({ ".context/STATUS.md": Buffer.concat([bytesOf(box, ".context/STATUS.md"), bytes("\xe9\n")]) });
    const { passed, issues } = box.json("verify");
    expect(passed).toBe(true);
    expect(issues.filter(({ code }) => code === "bad-encoding")).toMatchObject([
      { path: ".context/STATUS.md" },
      { level: "warning", path: DOC, line: 11, fix: expect.stringContaining(`--encoding NAME --apply ${DOC}`) },
    ]);
    const why = box.json("why", "src/db/pool.ts");
    expect(why.modules[0].traps.map(({ text }) => text)).toEqual(["会话三十分钟后过期", "caf\uFFFD"]);
    expect(why.warnings).toEqual([expect.stringMatching(/db\.md:11.*UTF-8/)]);
    expect(box.cmap("brief", "database", "--no-evidence")).toContain("db.md:11");
    expect(box.json("status").warnings).toContainEqual(expect.stringMatching(/STATUS\.md:\d+.*UTF-8/));
  });

  it("is neither edited nor merged away", async () => {
    const box = shop({ [DOC]: stray });
    box.cmap("remember", "Close the pool", "--module", "db", "--kind", "trap");
    const before = box.snapshot();
    expect(JSON.stringify(box.json("inbox", "accept", "--all", "--reviewer", "test"))).toMatch(
      /db\.md:\d+: This line is not valid UTF-8/,
    );
    await expect(mergeModule(box.project, "db", "auth")).rejects.toMatchObject({ code: "bad-encoding", path: DOC });
    expect(box.snapshot()).toEqual(before);
  });

  it("is refused as input that would be stored", () => {
    const { status, stderr } = shop().run(["remember", "-"], { input: bytes("Fine\ncaf\xe9") });
    expect([status, stderr]).toEqual([2, expect.stringContaining("Line 2 is not valid UTF-8")]);
  });
});

describe("migrate", () => {
  it.each([
    ["latin1", "d\xe9j\xe0 \x93vu\x94", "déjà \x93vu\x94"],
    ["windows-1252", "\x93d\xe9j\xe0\x94 \x80", "“déjà” €"],
    ["gbk", "\xd7\xb4\xcc\xac\xbb\xe1\xbb\xb0\xb9\xfd\xc6\xda", "状态会话过期"],
    ["Shift_JIS", "\x95\x5c\x8e\xa6\x82\xb7\x82\xe9", "表示する"],
    ["windows-1252", `${utf8("会话过期")}\xe9 caf\xe9`, "会话过期é café"],
  ])(
    "reads %s whole again (%#), and is undone to the byte, with or without the backup",
    async (encoding, raw, text) => {
      const before = bytes(doc(raw).toString("latin1").replaceAll("\n", "\r\n"));
      for (const hasBackup of [true, false]) {
        const box = new Sandbox({ [DOC]: before });
        const { files, auditId } = await migrateEncoding(box.project, { encoding });
        expect(files).toEqual([DOC]);
        expect(await trapsOf(box)).toMatchObject([{ text, id: factId(text) }]);
        expect(box.read(DOC)).toContain(`${text}\r\n`);
        expect(await migrateEncoding(box.project, { encoding })).toMatchObject({ files: [], auditId: null });
        if (!hasBackup) box.remove(".context/backups");
        await rollback(box.project, auditId);
        expect(bytesOf(box)).toEqual(before);
      }
    },
  );

  it("shows a diff until --apply, and takes files outside .context/ by name", () => {
    const box = new Sandbox({ "AGENTS.md": bytes("# R\xe8gles\n") });
    expect(box.json("install", "--host", "codex").error).toMatchObject({ code: "bad-encoding", path: "AGENTS.md" });
    expect(box.cmap("migrate", "--encoding", "latin1", "AGENTS.md")).toContain("+# Règles");
    expect(bytesOf(box, "AGENTS.md")).toEqual(bytes("# R\xe8gles\n"));
    box.cmap("migrate", "--encoding", "latin1", "--apply", "AGENTS.md");
    expect(box.read("AGENTS.md")).toBe("# Règles\n");
  });

  it("converts all of a file that only looks like UTF-8 when told to", async () => {
    const box = new Sandbox({ [DOC]: doc("\xd7\xb4\xcc\xac\xb9\xfd") });
    await expect(migrateEncoding(box.project, { encoding: "gbk" })).rejects.toMatchObject({
      line: 10,
      fix: expect.stringContaining("--whole"),
    });
    await migrateEncoding(box.project, { encoding: "gbk", whole: true });
    expect(await trapsOf(box)).toMatchObject([{ text: "状态过" }]);
  });

  it.each([
    [{ encoding: "klingon" }, "unknown-encoding"],
    [{ encoding: "shift_jis" }, "bad-encoding"],
    [{ encoding: "latin1", files: [DOC, "nowhere.md"] }, "missing-file"],
  ])("changes nothing for %j", async (options, code) => {
    const box = new Sandbox({ [DOC]: doc("caf\xe9") });
    await expect(migrateEncoding(box.project, options)).rejects.toMatchObject({ code });
    expect(bytesOf(box)).toEqual(doc("caf\xe9"));
  });
});

describe("bytes that are not text", () => {
  it("survive being read and written verbatim", () => {
    const pieces = [
      "a",
      "\n",
      "\r\n",
      "\xe9",
      "\xed\xb2\x80",
      "\xf0\x9f",
      "\xbf",
      utf8("会"),
      utf8("💀"),
      utf8("\uFEFF"),
    ];
    const files = fc.array(fc.constantFrom(...pieces)).map((parts) => bytes(parts.join("")));
    fc.assert(
      fc.property(files, (file) => encodeVerbatim(file, decodeVerbatim(file), "a.md").equals(file)),
      { seed: 5, numRuns: 500 },
    );
  });

  it("are carried by cp as they are", async () => {
    const box = new Sandbox({ "a.txt": bytes("caf\xe9\r\n\xbb\xe1\r\n"), "b.txt": bytes("th\xe9\n") });
    await editLines(box.project, { action: "move", source: "a.txt:2", destination: "b.txt:start" });
    expect([bytesOf(box, "a.txt"), bytesOf(box, "b.txt")]).toEqual([bytes("caf\xe9\r\n"), bytes("\xbb\xe1\nth\xe9\n")]);
  });

  it("come back from an audit record that cmap 0.3 wrote for a Latin-1 doc", async () => {
    const files = [{ path: DOC, hunks: [{ line: 10, lines: [" - café", "+- thé", " "] }] }];
    const record = `## Reverse patch\n\n\`\`\`json\n${JSON.stringify({ schema: "cmap.audit.v1", files })}\n\`\`\`\n`;
    const box = new Sandbox({ [DOC]: doc("caf\xe9"), ".context/audit/cp-delete-1.md": record });
    await rollback(box.project, "cp-delete-1");
    expect(bytesOf(box)).toEqual(doc("caf\xe9", "th\xe9"));
  });

  it("give a source file the fingerprint that cmap 0.3 recorded, and another when one changes", async () => {
    const source =
      'export function greet() { return "ol\xe9"; }\nexport const caf\xe9 = 1;\nexport type M = "\xe9t\xe9";\n';
    const box = new Sandbox({ ".context/MAP.md": "" });
    const printOf = async (text: string) => {
      const fingerprints = new Fingerprints(box.write({ "a.ts": bytes(text) }).root);
      const { print } = await fingerprints.surface("a.ts");
      fingerprints.save();
      return print;
    };
    expect(await printOf(source)).toMatch(/v1:017d80782136$/);
    expect(await printOf(source.replace("\xe9", "\xe8"))).not.toMatch(/017d80782136/);
  });
});
