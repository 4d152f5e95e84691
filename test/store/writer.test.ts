import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { escapeBlock, unescapeBlock } from "../../src/context/syntax/escape.js";
import { parseMarkdown, walk } from "../../src/context/syntax/markdown.js";
import { withCanonicalRight } from "../../src/context/writer/canonical.js";
import { transact } from "../../src/context/writer/transact.js";
import { withLock } from "../../src/platform/lock.js";
import { Sandbox } from "../support/sandbox.js";
import { shop } from "../support/shop.js";

const insert = (text: string) => text.replace("two\n", "two\nnew\n");

describe("a write", () => {
  it.each<[string, Buffer, Buffer]>([
    ["a BOM and CRLF", Buffer.from("\uFEFFone\r\ntwo\r\nend"), Buffer.from("\uFEFFone\r\ntwo\r\nnew\r\nend")],
    ["mixed line ends", Buffer.from("one\r\ntwo\nend\r\n"), Buffer.from("one\r\ntwo\nnew\nend\r\n")],
    ["UTF-16", Buffer.from("\uFEFFtwo\n", "utf16le"), Buffer.from("\uFEFFtwo\nnew\n", "utf16le")],
  ])("keeps %s", async (_, before, after) => {
    const box = new Sandbox({ "a.md": before });
    await transact(box.root, {}, (draft) => draft.update("a.md", insert));
    expect(fs.readFileSync(box.path("a.md"))).toEqual(after);
  });

  it.each<[string, Buffer, number]>([
    ["a legacy code page", Buffer.from("two\r\ncafé\r\n", "latin1"), 2],
    ["a stray byte after a real U+FFFD", Buffer.from([...Buffer.from("\uFEFF\uFFFD\ntwo\n"), 0xef]), 3],
    ["half a unit of UTF-16", Buffer.from([...Buffer.from("\uFEFFtwo\n", "utf16le"), 0x0a]), 2],
  ])("leaves a file with %s alone, and names the line", async (_, bytes, line) => {
    const box = new Sandbox({ "a.md": bytes });
    const write = transact(box.root, {}, (draft) => draft.update("a.md", insert));
    await expect(write).rejects.toMatchObject({ code: "bad-encoding", path: "a.md", line });
    expect(fs.readFileSync(box.path("a.md"))).toEqual(bytes);
  });

  it("keeps the mode, and a symlink as a symlink", async () => {
    const box = new Sandbox({ "real.md": "two\n" });
    fs.chmodSync(box.path("real.md"), 0o640);
    fs.symlinkSync("real.md", box.path("link.md"));
    await transact(box.root, {}, (draft) => draft.update("link.md", insert));
    expect(fs.lstatSync(box.path("link.md")).isSymbolicLink()).toBe(true);
    expect(fs.statSync(box.path("real.md")).mode & 0o777).toBe(0o640);
    expect(box.read("real.md")).toBe("two\nnew\n");
  });

  it.each([
    ["../out.md", "outside-project"],
    ["away/out.md", "outside-project"],
    ["dangling", "outside-project"],
    [".git/config", "protected-file"],
    [".context/MAP.md", "protected-file"],
    [".context/out/../modules/a.md", "protected-file"],
  ])("to %s is refused, with all the rest", async (path, code) => {
    const [box, outside] = [new Sandbox(), new Sandbox()];
    fs.symlinkSync(outside.root, box.path("away"));
    fs.symlinkSync(outside.path("new.md"), box.path("dangling"));
    const writing = transact(box.root, {}, (draft) => ["fine.md", path].forEach((file) => draft.write(file, "x")));
    await expect(writing).rejects.toMatchObject({ code });
    expect(box.exists("fine.md")).toBe(false);
    expect(outside.snapshot()).toEqual({});
  });

  it("never overwrites an edit made while it was planned", async () => {
    const box = new Sandbox({ "a.md": "two\n" });
    const writing = transact(box.root, {}, (draft) => {
      draft.update("a.md", insert);
      box.write({ "a.md": "mine\n" });
    });
    await expect(writing).rejects.toMatchObject({ code: "changed-meanwhile" });
    expect(box.read("a.md")).toBe("mine\n");
  });

  it("shows its diff in a dry run, and writes nothing", () => {
    const box = shop();
    const before = box.snapshot();
    expect(box.cmap("add-module", "cart", "--path", "src/db", "--dry-run")).toContain("+| cart |");
    expect(box.snapshot()).toEqual(before);
  });
});

describe("the lock", () => {
  it("lets twenty log entries at once all land", async () => {
    const box = shop();
    const results = await Promise.all(Array.from({ length: 20 }, (_, n) => box.start(["log", "add", `entry ${n}.`])));
    expect(results.map(({ status }) => status)).toEqual(Array(20).fill(0));
    expect(new Set(box.read(".context/logs/current.md").match(/entry \d+\./g)).size).toBe(20);
  });

  it("waits for a live owner, and not for a dead one", async () => {
    const box = new Sandbox();
    const owner = spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"]);
    const mine = await withLock(box.path("lock"), () => fs.readdirSync(box.path("lock"))[0].split("+"));
    const birth = fs.existsSync("/proc/self")
      ? fs
          .readFileSync(`/proc/${owner.pid}/stat`, "utf8")
          .replace(/^.*\) /s, "")
          .split(" ")[19]
      : "";
    box.write({ [`lock/x+${owner.pid}+${birth}+${mine[3]}`]: "" });
    const events: string[] = [];
    const waiting = withLock(box.path("lock"), () => events.push("taken"));
    await new Promise((resolve) => setTimeout(resolve, 200));
    events.push("killed");
    owner.kill("SIGKILL");
    await Promise.all([once(owner, "exit"), waiting]);
    expect(events).toEqual(["killed", "taken"]);
  });
});

describe("escaped text", () => {
  const pieces = [
    "\n",
    "\n\n",
    "## Next Step",
    "---",
    "===",
    "```",
    "~~~",
    "`",
    "<!--",
    "</script>",
    "<b",
    "\\",
    "- ",
    "> ",
    "1. ",
    "  ",
    "word",
    "$(rm)",
    "|",
    "-|-",
    "***",
    "[a]: b",
    "<<<<<<< x",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(""));

  it("reads back as typed", () => {
    fc.assert(
      fc.property(text, (typed) => void expect(unescapeBlock(escapeBlock(typed))).toBe(typed)),
      { seed: 3, numRuns: 5000 },
    );
  });

  it("opens no heading, rule, fence or HTML block", () => {
    fc.assert(
      fc.property(text, (typed) => {
        const tree = parseMarkdown(`${escapeBlock(typed)}\n\n## After\n`, "a.md");
        const structure = [...walk(tree)].filter(({ type }) =>
          ["heading", "thematicBreak", "html", "definition"].includes(type),
        );
        expect(structure).toEqual([tree.children.at(-1)]);
        expect(structure[0].type).toBe("heading");
      }),
      { seed: 4, numRuns: 3000 },
    );
  });
});

it("lets a canonical file change only while the right is held", async () => {
  const box = new Sandbox({ ".context/BRIEF.md": "# Brief\n" });
  const change = transact(box.root, {}, async (draft) => {
    await withCanonicalRight(draft, async (entitled) => entitled.write(".context/MAP.md", "# Map\n"));
    draft.write(".context/BRIEF.md", "# Other\n");
  });
  await expect(change).rejects.toMatchObject({ code: "protected-file", path: ".context/BRIEF.md" });
  expect(box.exists(".context/MAP.md")).toBe(false);
});
