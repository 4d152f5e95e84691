import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { transact } from "../../src/context/writer/transact.js";
import { writeCheckpoint } from "../../src/index.js";
import { applyReversePatch, reversePatchOf, withSecretsOf } from "../../src/review/undo/reverse-patch.js";
import { Sandbox } from "../support/sandbox.js";
import { made, PRIVATE_KEY, TOKEN } from "../support/secrets.js";
import { AUTH, shop } from "../support/shop.js";

const DOC = ".context/modules/auth.md";
const ACCEPT = ["inbox", "accept", "--all", "--reviewer", "test"];
const LEAKY = AUTH.replace(
  "- Sessions expire after 30 minutes.",
  `$&\n- CI signs in with ${TOKEN}.\n- Cookies are strict.`,
);

/** The committed files whose name or text holds any part of a made-up secret, in any case. */
const leaks = (box: Sandbox) =>
  Object.entries(box.snapshot()).flatMap(([name, text]) => (/a1b2c/i.test(name + text) ? name : []));

const patch = (...operations: object[]) =>
  JSON.stringify({ schema: "cmap.map_patch.v2", agent: TOKEN, task: TOKEN, summary: `With ${TOKEN}`, operations });

describe("a secret given to a command", () => {
  const said = `CI uses ${TOKEN} to deploy`;
  const auth = ["--module", "auth"];

  it.each<[string, string[], string?]>([
    ["a trap", ["remember", said, "--kind", "trap", ...auth, "--when", said, "--evidence", said]],
    ["a decision, which names its file", ["remember", said, "--kind", "decision", ...auth]],
    ["a title that is cut inside it", ["remember", `${"word ".repeat(21)}${TOKEN}`, "--kind", "decision"]],
    ["a private key", ["remember", `The key is\n${PRIVATE_KEY}\nfor now`, "--kind", "trap", ...auth]],
    ["an alias", ["remember", TOKEN, "--kind", "alias", ...auth]],
    ["a new module", ["add-module", "author", "--path", "src/author", "--alias", TOKEN]],
    ["a checkpoint", ["checkpoint", "write", "--task", said, "--next", PRIVATE_KEY]],
    ["a checkpoint's name", ["checkpoint", "write", "--task", "a", "--next", "b", "--name", TOKEN]],
    ["the status", ["checkpoint", "--from-stdin"], JSON.stringify({ goal: said })],
    ["an idea", ["idea", "add", said]],
    ["a review", ["freshness", "mark-reviewed", ...auth, "--evidence", said]],
    [
      "a patch",
      ["update", "--agent", "--apply-routine"],
      patch(
        { op: "checkpoint.write", confidence: 0.9, fields: { task: said, next: said } },
        { op: "module.semantic.update", summary: said, fields: { module: "db", purpose: said, notes: [said] } },
      ),
    ],
  ])("is masked in %s, and the user is told", (_, args, input) => {
    const box = shop();
    const { status, stderr } = box.run(args, { input });
    expect([status, stderr]).toEqual([0, expect.stringContaining("warning: A secret was masked")]);
    expect(leaks(box)).toEqual([]);
    expect(box.json(...ACCEPT).skipped).toEqual([]);
    expect(leaks(box)).toEqual([]);
    expect(JSON.stringify(box.snapshot())).toMatch(/redacted/i);
    expect(box.json("verify").issues.map(({ code }) => code)).not.toContain("secret");
  });

  it("is masked in a reason to reject, and cannot name a module", () => {
    const box = shop();
    const [{ id }] = box.json("remember", "Totals are cached", "--kind", "trap", ...auth).filed;
    expect(box.json("inbox", "reject", id, "--reason", said).warnings).toHaveLength(1);
    expect(box.json("add-module", TOKEN).error.code).toBe("bad-module-name");
    expect(box.json("module", "rename", "db", TOKEN).error.code).toBe("bad-module-name");
    expect(leaks(box)).toEqual([]);
  });

  it("is reported to a caller of the library, who finds the checkpoint by the same name", async () => {
    const box = shop();
    expect(await writeCheckpoint(box.project, { task: "a", next: "Go on" }, { name: TOKEN })).toMatchObject({
      redacted: true,
    });
    expect(box.cmap("checkpoint", "read", "--name", TOKEN)).toContain("Go on");
    expect(await writeCheckpoint(box.project, { task: "a", next: "b" })).not.toHaveProperty("redacted");
  });

  it("is masked by the writer itself, in committed files alone, and JSON stays JSON", async () => {
    const box = new Sandbox();
    const json = JSON.stringify({ key: PRIVATE_KEY, "a.ts#token": made("", 12), quoted: 'password = "hunter2"' });
    await transact(box.root, {}, (draft) => {
      draft.write(".context/ideas/a.json", json);
      for (const file of [".context/ideas/a.md", ".context/out/a.md", "a.md"]) draft.write(file, said);
    });
    expect(JSON.parse(box.read(".context/ideas/a.json"))).toEqual({
      key: "[REDACTED]",
      "a.ts#token": made("", 12),
      quoted: 'password = "[REDACTED]"',
    });
    expect([".context/ideas/a.md", ".context/out/a.md", "a.md"].map((file) => box.read(file))).toEqual([
      "CI uses [REDACTED] to deploy",
      said,
      said,
    ]);
  });
});

it("keeps a rule about credentials as it was written", () => {
  const box = shop();
  const rules = ['Pass `credentials: "include"` to every fetch', "Reset token: 15 minutes, single use"];
  for (const rule of rules)
    expect(box.json("remember", rule, "--kind", "trap", "--module", "auth").warnings).toEqual([]);
  box.cmap(...ACCEPT);
  for (const rule of rules) expect(box.cmap("why", "src/auth/session.ts")).toContain(rule);
});

describe("a secret that is already in a doc", () => {
  const secrets = (box: Sandbox) => box.json("verify").issues.filter(({ code }) => code === "secret");
  const forgotten = () => {
    const box = shop({ [DOC]: LEAKY });
    box.cmap("forget", /cmap forget (\w+)/.exec(secrets(box)[0].fix)[1], "--reason", "Held a secret");
    return { box, auditId: box.json(...ACCEPT).auditId };
  };

  it("is named by `verify`, which does not quote it", () => {
    const box = shop({ [DOC]: LEAKY, ".context/logs/old.md": `- One\n- ${PRIVATE_KEY}\n`, ".context/out/a.md": TOKEN });
    expect(secrets(box)).toMatchObject([
      { level: "warning", path: ".context/logs/old.md", line: 2, message: "This line seems to hold a private key." },
      { level: "warning", path: DOC, line: 20, module: "auth" },
    ]);
    expect(box.cmap("verify")).not.toContain(TOKEN);
  });

  it("is not named once the policy allows its value, in a doc or in JSON", () => {
    const box = shop({
      [DOC]: `${LEAKY}- The fixture has password: hunter\n`,
      ".context/logs/old.json": JSON.stringify(["password: hunter"]),
    });
    expect(secrets(box)).toHaveLength(3);
    box.write({ ".context/policy.yml": "secrets:\n  allow: [hunter]\n" });
    expect(secrets(box)).toMatchObject([{ path: DOC, line: 20 }]);
    box.write({ ".context/policy.yml": `secrets:\n  allow: [hunter, ${TOKEN}]\n` });
    expect(secrets(box)).toEqual([]);
  });

  it("stays through an edit beside it, which is audited without it and undone by a teammate", () => {
    const box = shop({ [DOC]: LEAKY });
    box.cmap("forget", box.json("search", "strict").results[0].facts[0].id, "--reason", "No longer");
    const { auditId } = box.json(...ACCEPT);
    expect(box.read(DOC)).toBe(LEAKY.replace("- Cookies are strict.\n", ""));
    expect(leaks(box)).toEqual([DOC]);
    box.remove(".context/backups");
    expect(box.json("update", "rollback", auditId).warnings).toEqual([]);
    expect(box.read(DOC)).toBe(LEAKY);
  });

  it("is in no committed file once it is forgotten, and a rollback brings back its bytes", () => {
    const { box, auditId } = forgotten();
    expect(leaks(box)).toEqual([]);
    expect(secrets(box)).toEqual([]);
    box.write({ [DOC]: `${box.read(DOC)}- A later line\n` });
    box.cmap("update", "rollback", auditId);
    expect(box.read(DOC)).toBe(`${LEAKY}- A later line\n`);
    expect(leaks(box)).toEqual([DOC]);
  });

  it.each([
    ["", TOKEN],
    ["password ", made("", 12)],
  ])("is never watched or listed as a name, though the code holds it too: %j", (lead, secret) => {
    const box = shop({
      [DOC]: LEAKY.replace(TOKEN, `${lead}\`${secret}\``),
      "src/auth/ci.ts": `export const key = "${secret}";\n`,
    });
    expect(box.cmap("freshness", "mark-reviewed", "--module", "auth")).not.toContain(secret);
    expect(leaks(box)).toEqual([DOC, "src/auth/ci.ts"]);
  });

  it("comes back masked for a teammate, who is told", () => {
    const { box, auditId } = forgotten();
    box.remove(".context/backups");
    expect(box.json("update", "rollback", auditId).warnings).toEqual([
      expect.stringContaining("comes back as [REDACTED]"),
    ]);
    expect(box.read(DOC)).toBe(LEAKY.replace(TOKEN, "[REDACTED]"));
  });

  it("does not stop a candidate that replaces the text around it", () => {
    const box = shop({ [DOC]: AUTH.replace("Knows who", `Has ${TOKEN}, and knows who`) });
    const input = patch({ op: "module.semantic.update", fields: { module: "auth", purpose: "Signs people in." } });
    box.run(["update", "--agent", "--write-inbox"], { input });
    expect(box.json(...ACCEPT).accepted).toHaveLength(1);
    expect(leaks(box)).toEqual([]);
  });

  it("is carried as it is by `cp` and by a merge of modules, but not into their audit records", () => {
    const box = shop({ [DOC]: LEAKY, "notes.md": `${PRIVATE_KEY}\n` });
    box.cmap("cp", "move", "notes.md:1-5", ".context/modules/db.md:end");
    box.cmap("module", "merge", "auth", "db");
    expect(box.read(".context/modules/db.md")).toContain(PRIVATE_KEY);
    expect(box.read(".context/modules/db.md")).toContain(TOKEN);
    expect(leaks(box)).toEqual([".context/modules/db.md"]);
  });
});

it("undoes any edit exactly, from a reverse patch that holds no secret and the earlier text", () => {
  const lines = ["one", "two", "", `a ${TOKEN}`, `a ${TOKEN}9`, `b ${TOKEN}`, PRIVATE_KEY, "a [REDACTED]"];
  const text = fc.array(fc.constantFrom(...lines), { maxLength: 12 }).map((all) => `${all.join("\n")}\n`);
  fc.assert(
    fc.property(text, text, (before, after) => {
      const patch = reversePatchOf({ path: DOC, before: Buffer.from(before), after: Buffer.from(after) });
      expect(JSON.stringify(patch)).not.toContain("A1b2C");
      expect(applyReversePatch(after, withSecretsOf(before, patch))).toBe(before);
    }),
    { seed: 17, numRuns: 300 },
  );
});
