import fc from "fast-check";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, it } from "vitest";
import { pack } from "../../src/briefing/pack.js";
import { Sandbox } from "../support/sandbox.js";
import { AUTH, shop } from "../support/shop.js";

const decision = (front: string, title: string) => `---\n${front}\n---\n# ${title}\n\nBecause.\n`;

function remembered() {
  const box = shop({
    ".context/decisions/2026-01-01-jwt.md": decision("modules: [auth]", "Keep sessions in JWTs"),
    ".context/decisions/2026-02-01-server.md": decision(
      "modules: auth\nsupersedes: 2026-01-01-jwt",
      "Keep sessions on the server",
    ),
    ".context/decisions/2026-03-01-stripe.md": decision("modules: [billing]", "Charge through one provider"),
    ".context/decisions/2026-04-01-utc.md": decision("status: accepted", "Store times in UTC"),
    ".context/DECISIONS.md":
      "# Decisions\n\n## Hash with argon2\n\nApplies to auth.\n\n## Authors get a page\n\nThe author asked.\n",
  });
  return box.write({ ".context/BRIEF.md": `${box.read(".context/BRIEF.md")}\n- Never log card numbers.\n` });
}

describe("brief", () => {
  it("has a heading without the comments of an issue template", () => {
    const report = "<!-- Please search first. -->\nThe login fails on `<!-- a -->`";
    expect(shop().cmap("brief", report).split("\n")[0]).toBe("# Brief: The login fails on `<!-- a -->`");
  });

  it("leads with the checkpoint, then the task's module and the project's facts, and no other module's", () => {
    const box = remembered();
    box.cmap("checkpoint", "write", "--task", "Fix expiry", "--next", "Add a test");
    const { text, tokens, route } = box.json("brief", "login", "--no-evidence");
    const wanted = [
      "Fix expiry",
      "Used by: billing",
      "30 minutes",
      "Must not depend on billing",
      "rotates the cookie",
      "on the server",
      "argon2",
      "Never log card",
      "UTC",
      "npm test -- auth",
    ];
    const places = wanted.map((part) => text.indexOf(part));
    expect(places).not.toContain(-1);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    expect(text).not.toMatch(/JWT|provider|Authors|whole cents|<!--|TODO|Likely/);
    expect(tokens).toBe(encode(text).length);
    expect(route).toEqual(box.json("route", "login"));
  });

  it("is useful with no .context/, and points to adopt", () => {
    const box = new Sandbox({
      "src/tax.ts": "export function roundVat() {}\n",
      "src/cart.ts": "export const cart = [];\n",
    }).commit();
    const { text, likelyFiles } = box.json("brief", "roundVat is off by one");
    expect(likelyFiles[0]).toMatchObject({ path: "src/tax.ts", score: expect.any(Number) });
    expect(text).toMatch(/cmap adopt[^]*unreviewed[^]*roundVat/);
    expect(box.git("status", "--porcelain")).toBe("");
  });

  it("shows the owner of a likely file that the route does not name, with its facts and its check", () => {
    const box = new Sandbox({
      ".context/modules/money.md":
        "---\nmodule: money\npaths: [src/a]\n---\n# Money\n\n## Constraints\n\n- Count in pence.\n\n## Verify\n\n- `make sums`\n",
      ".context/modules/other.md":
        "---\nmodule: other\npaths: [src/b]\n---\n# Other\n\n## Constraints\n\n- Be brief.\n",
      "src/a/tax.ts": "export function roundVat() {}\n",
      "src/b/cart.ts": "export const cart = [];\n",
    }).commit();
    const { text, route } = box.json("brief", "roundVat is off by one");
    expect(route.modules).toEqual([]);
    expect(text).toMatch(/own its likely files[^]*## money[^]*Count in pence[^]*make sums/);
    expect(text).not.toContain("Be brief");
    expect(box.cmap("brief", "roundVat is off by one", "--no-evidence")).not.toContain("money");
  });

  it("says in its text when a doc could not be read", () => {
    const box = shop().write({ ".context/modules/db.md": "---\n[\n---\n" });
    expect(box.cmap("brief", "login")).toContain("cannot be read: .context/modules/db.md:2");
  });

  it("redacts the task, the docs and the checkpoint", () => {
    const box = shop({ ".context/modules/auth.md": AUTH.replace("30 minutes", "db.password = hunter2") });
    box.cmap("checkpoint", "write", "--task", "try https://me:hunter3@host/", "--next", "n");
    for (const command of ["brief", "pack"])
      expect(box.cmap(command, "login api_key=hunter4", "--json")).not.toMatch(/hunter\d/);
  });

  it("writes to --out, but never over a reviewed doc", () => {
    const box = shop();
    box.cmap("brief", "login", "--out", ".context/out/brief.md", "--obsidian", "--vault-name", "My App");
    expect(box.read(".context/out/brief.md")).toContain(
      "obsidian://open?vault=My%20App&file=_cmap%2Fshop%2Fmodules%2Fauth",
    );
    expect(box.json("brief", "login", "--out", ".context/modules/auth.md").error.code).toBe("protected-file");
    expect(box.run(["brief", "login", "--out", "../brief.md"]).status).toBe(1);
  });
});

describe("pack", () => {
  const flow = "会话在服务器端保存，刷新令牌时必须轮换。".repeat(20);
  const long = `${AUTH}\n## Data Flow\n\n${flow}\n\n## Notes\n\n\`\`\`ts\n${"if(a[i]!==b){x^=0x1f;}\n".repeat(20)}\`\`\`\n`;

  it("never passes its budget under the real tokenizer, and cuts only whole sections", async () => {
    const { project } = shop({ ".context/modules/auth.md": long });
    const whole = await pack(project, "login", { budget: 100_000 });
    expect(whole.omitted).toEqual([]);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: whole.tokens - 1 }), async (budget) => {
        const { text, tokens, omitted } = await pack(project, "login", { budget });
        expect(encode(text).length).toBeLessThanOrEqual(tokens);
        expect(tokens).toBeLessThanOrEqual(budget);
        expect(omitted).not.toEqual([]);
        if (budget > 12) expect(text).toContain("Left out");
        expect(text.includes("会话")).toBe(text.includes(flow));
      }),
      { seed: 6, numRuns: 150 },
    );
  });

  it("keeps constraints and traps before prose", () => {
    const { text, omitted } = shop({ ".context/modules/auth.md": long }).json("pack", "login", "--budget", "200");
    expect(text).toMatch(/30 minutes[^]*rotates the cookie[^]*Left out.*auth Data Flow/);
    expect(omitted).toContain("auth Data Flow");
  });
});

describe("why", () => {
  it("gives a file's facts for a path with its line, and for a folder that holds it", () => {
    const box = shop({
      ".context/modules/auth.md": `${AUTH}\n## Traps\n\n- It blocks.\n  - Applies to: src/auth/session.ts\n`,
    });
    for (const path of ["src/auth/session.ts:12", "src/auth/session.ts:12:5", "src/auth", "src"])
      expect(box.cmap("why", path), path).toContain("It blocks.");
    expect(box.cmap("why", "src/author", "src/auth/new.ts")).not.toContain("It blocks.");
  });

  it.each(["why", "brief", "pack"])("%s says so when nothing fits its budget", (command) => {
    expect(shop().run([command, "src/auth/session.ts", "--budget", "2"])).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("Nothing fits in 2 tokens."),
    });
  });

  it("gives each file's owner with its facts and their ids", () => {
    const box = remembered();
    const result = JSON.parse(
      box.run(["why", "session.ts", "../author/profile.ts", "--json"], { cwd: "src/auth" }).stdout,
    );
    expect(result.files).toMatchObject([
      { path: "src/auth/session.ts", owner: "auth" },
      { path: "src/author/profile.ts", owner: null },
    ]);
    expect(result.modules[0].decisions.map(({ title }) => title)).toEqual([
      "Keep sessions on the server",
      "Hash with argon2",
    ]);
    expect(box.cmap("why", "src/auth/new.ts")).toContain(`30 minutes. [${result.modules[0].constraints[0].id}]`);
  });
});

describe("search", () => {
  it("marks each section with its trust, and gives fact ids", () => {
    const box = remembered();
    box.cmap("idea", "add", "Sessions could expire sooner");
    box.cmap("remember", "Sessions never expire for admins", "--kind", "trap", "--module", "auth");
    const { results } = box.json("search", "expiring", "session");
    expect(results[0]).toMatchObject({
      path: ".context/modules/auth.md",
      heading: "Constraints",
      trust: "canonical",
      facts: [{ id: expect.stringMatching(/^\w{8}$/) }],
    });
    expect(new Set(results.map(({ trust }) => trust))).toEqual(new Set(["canonical", "note", "candidate"]));
    expect(results.find(({ path }) => path.endsWith("jwt.md")).state).toBe("superseded");
    expect(box.cmap("search", "session", "--limit", "1")).toMatch(/\d+ more/);
  });
});
