import { describe, expect, it } from "vitest";
import { Sandbox } from "../support/sandbox.js";
import { shop } from "../support/shop.js";

const write = (box: Sandbox, task: string, ...flags: string[]) =>
  box.cmap("checkpoint", "write", "--task", task, "--next", "Go on", ...flags);
const brief = (box: Sandbox, ...flags: string[]) => box.cmap("brief", "login", "--no-evidence", ...flags);

describe("a checkpoint", () => {
  it("reads back as typed", () => {
    const box = shop();
    const task = 'Fix "it"\n## Next Step\n---\n```\n</script> $(rm -rf) <!-- x\n\n\n    indented';
    write(box, task, "--files", "src/a b.ts,./src/`c`.ts", "--failed", "none");
    expect(box.json("checkpoint", "read").checkpoint).toMatchObject({
      task,
      next: "Go on",
      files: ["src/a b.ts", "src/`c`.ts"],
      failed: "none",
    });
    expect(box.json("verify").issues).toEqual([]);
  });

  it("resumes in a fresh clone, and warns that the commit has moved", () => {
    const box = shop().commit();
    write(box, "Fix expiry");
    expect(box.json("checkpoint", "read").warnings).toEqual([]);
    const clone = new Sandbox();
    clone.git("clone", "-q", box.commit().root, ".");
    expect(brief(clone)).toContain("Fix expiry");
    expect(clone.run(["checkpoint", "read"]).stderr).toMatch(/HEAD has moved.*1 commit later/);
  });

  it("is only mentioned on another branch", () => {
    const box = shop().commit();
    write(box, "Fix expiry");
    box.git("switch", "-qc", "other");
    expect(brief(box)).toContain("from branch main");
    expect(brief(box)).not.toContain("Fix expiry");
    expect(box.run(["checkpoint", "read"]).stderr).toContain("written on branch main");
  });

  it("keeps parallel work apart by name, or by branch under the policy", () => {
    const box = shop().commit();
    write(box, "Shared work");
    write(box, "Side work", "--name", "side");
    expect(brief(box)).toMatch(/Shared work[^]*--name side/);
    expect(brief(box, "--name", "side")).toContain("Side work");
    expect(box.json("checkpoint", "read", "--name", "../MAP").error.code).toBe("bad-checkpoint-name");

    box.write({ ".context/policy.yml": "checkpoints:\n  per_branch: true\n" }).git("switch", "-qc", "feat/tax");
    write(box, "Tax work");
    expect(box.read(".context/checkpoints/feat--tax.md")).toContain("Tax work");
    expect(brief(box)).toContain("Tax work");
  });

  it("leaves briefs when closed, and can be brought back when overwritten or cleared", () => {
    const box = shop();
    write(box, "First");
    const { backupId } = JSON.parse(write(box, "Second", "--json"));
    box.cmap("checkpoint", "clear");
    expect(brief(box)).not.toContain("Checkpoint");
    box.cmap("checkpoint", "restore");
    expect(brief(box)).toContain("Second");
    box.cmap("checkpoint", "restore", backupId);
    box.cmap("checkpoint", "close", "--verified", "npm test");
    expect(box.json("checkpoint", "read").checkpoint).toMatchObject({
      task: "First",
      status: "closed",
      verified: "npm test",
    });
    expect(brief(box)).not.toContain("First");
  });
});

describe("the status", () => {
  it("is updated by the legacy form, which keeps other sections", () => {
    const box = shop();
    box.write({ ".context/STATUS.md": `${box.read(".context/STATUS.md")}\n## Mine\n\nKeep me.\n` });
    box.cmap(
      "checkpoint",
      "--goal",
      "Ship",
      "--done",
      "Cart",
      "--left-off",
      "Tax",
      "--next",
      "Test",
      "--risks",
      "Rounding",
    );
    expect(box.cmap("status")).toMatch(/## Active Goal\n\nShip\n[^]*Keep me\.[^]*## Risks\n\nRounding/);
    expect(box.run(["checkpoint", "--goal", "Ship"]).status).toBe(2);
  });

  it.each(['{"goal": "Piped"}', "# Status\n\n## Active Goal\nPiped\n"])("is read from stdin as %j", (input) => {
    const box = shop();
    box.run(["checkpoint", "--from-stdin"], { input });
    expect(box.cmap("status")).toContain("## Active Goal\n\nPiped\n");
  });

  it("writes a list of steps as prose, and only a list of files as code", () => {
    const box = shop();
    box.run(["checkpoint", "--from-stdin"], { input: JSON.stringify({ next: ["Test", "Ship"], files: ["a.ts"] }) });
    expect(box.cmap("status")).toMatch(/## Next Steps\n\n- Test\n- Ship\n[^]*- `a.ts`/);
  });

  it("stands in for a missing checkpoint", () => {
    const box = shop();
    box.remove(".context/CHECKPOINT.md");
    expect(box.json("checkpoint", "read").path).toBe(".context/STATUS.md");
  });
});

it("logs from two branches merge, with secrets masked", () => {
  const box = shop().commit();
  box.git("switch", "-qc", "other");
  box.cmap("log", "add", "theirs password=hunter2");
  box.commit().git("switch", "-q", "main");
  box.cmap("log", "add", "ours");
  box.commit().git("merge", "-q", "other");
  expect(box.read(".context/logs/current.md")).toMatch(/ours\n.*theirs password=\[REDACTED\]\n$/);
});
