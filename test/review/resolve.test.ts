import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { factId } from "../../src/context/fact-id.js";
import { CLI, Sandbox } from "../support/sandbox.js";
import {
  accept,
  add,
  branch,
  codeOf,
  FIRST,
  forget,
  isClean,
  mark,
  propose,
  SECOND,
  statements,
  texts,
  trunk,
  unmerged,
  type Work,
} from "./branches.js";
import { AUTH } from "./shop.js";

const [OURS, THEIRS] = ["`charlie_auth` needs a session", "`delta_auth` logs nothing"];
const NAMES_FILE = "src/auth/names.ts";

const addOurs: Work = (box) => {
  add(box, OURS);
  add(box, "sign in", "--kind", "alias", "--module", "auth");
};
const addTheirs: Work = (box) => {
  add(box, THEIRS);
  add(box, "logon", "--kind", "alias", "--module", "auth");
  forget(box, factId(SECOND));
};
const correct = (box: Sandbox, text: string) => add(box, text, "--replaces", factId(SECOND));

async function conflicted(ours: Work, theirs: Work, box = trunk()) {
  expect(isClean(await branch(box, ours, theirs))).toBe(false);
  return box;
}

function expectSettled(box: Sandbox) {
  const result = box.json("resolve");
  expect(result).toMatchObject({ conflicts: [], errors: [] });
  expect(box.git("status", "--porcelain")).not.toMatch(/^.[^ ]/m);
  expect(box.json("verify")).toMatchObject({ passed: true, issues: [] });
  return result;
}

/** The facts that `drift` doubts once all the code of `auth` has changed. */
function watched(box: Sandbox, value = 99) {
  box.write({ [NAMES_FILE]: codeOf("auth", value) });
  const issues: { factText?: string }[] = box.json("verify", "--drift").issues;
  return issues.flatMap(({ factText }) => factText ?? []).sort();
}

describe("two branches that change one module", () => {
  it.each(["merge", "-c merge.conflictStyle=diff3 merge", "merge --squash", "rebase", "cherry-pick"])(
    "keep what each added, and not what one forgot: git %s",
    async (command) => {
      const box = await branch(trunk(), addOurs, addTheirs);
      expect(isClean(box, ...command.split(" "), "theirs")).toBe(false);
      expect(expectSettled(box).resolved).toEqual([".context/graph/modules.json", AUTH]);
      expect((await texts(box)).sort()).toEqual([FIRST, OURS, THEIRS]);
      expect(box.read(AUTH)).toMatch(/aliases: \[login, (sign in, logon|logon, sign in)\]/);
      expect(watched(box)).toEqual([FIRST, OURS, THEIRS]);
    },
  );

  it("changes nothing in a dry run, or a second time", async () => {
    const box = await conflicted(addOurs, addTheirs);
    const before = box.snapshot();
    expect(box.cmap("resolve", "--dry-run")).toContain("-<<<<<<< HEAD");
    expect([box.snapshot(), unmerged(box).length]).toEqual([before, 2]);
    box.cmap("resolve");
    expect(box.cmap("resolve")).toBe("No conflict under .context/.\n");
  });

  it.each([
    ["CRLF", (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["a stray byte", (text: string) => Buffer.from(text.replace("cookie", "caf\xe9"), "latin1")],
  ])("keeps a doc's bytes: %s", async (_, encode) => {
    const box = trunk();
    const doc = box.read(AUTH);
    const write = (more: string) => () => box.write({ [AUTH]: encode(doc + more) });
    await conflicted(write("- One\n"), write("- Two\n"), write("")());
    box.cmap("resolve");
    expect(fs.readFileSync(box.path(AUTH))).toEqual(encode(`${doc}- One\n- Two\n`));
  });

  it.each(["staged", "committed"])("mends markers that were %s", async (state) => {
    const box = await conflicted(addOurs, addTheirs);
    box.git("add", "-A");
    if (state === "committed") box.commit();
    box.cmap("resolve");
    expect(await texts(box)).toEqual([FIRST, OURS, THEIRS]);
    expect(box.json("verify").issues).toEqual([]);
  });

  it("says what the choice of one side has lost, and merges its record all the same", async () => {
    const box = await conflicted(
      (one) => [add(one, OURS), mark(one)],
      (one) => [add(one, THEIRS), mark(one)],
    );
    box.git("checkout", "--ours", ".context");
    expect(box.json("resolve").notes).toEqual([
      `${AUTH}: Taken as you left it, without what a branch added: "${THEIRS}".`,
    ]);
    expect(box.read(".context/reviews/auth.json")).toMatch(/charlie_auth[^]*delta_auth/);
  });

  it("merges a doc that git was told not to", async () => {
    const box = await conflicted(addOurs, addTheirs, trunk().write({ ".gitattributes": "*.md -merge\n" }));
    expectSettled(box);
    expect(await texts(box)).toEqual([FIRST, OURS, THEIRS]);
  });

  it("does not guess at markers whose base is lost", () => {
    const box = trunk();
    box.write({ [AUTH]: `${box.read(AUTH)}<<<<<<< HEAD\n- One\n=======\n>>>>>>> other\n` }).commit();
    expect(box.json("resolve")).toMatchObject({ changed: [], conflicts: [{ path: AUTH }] });
  });

  it("leaves two wordings to the person, and keeps what they then choose", async () => {
    const reword = (first: string, second: string, more: string) => (box: Sandbox) =>
      box.write({ [AUTH]: `${box.read(AUTH).replace(FIRST, first).replace(SECOND, second)}- ${more}\n` });
    const box = await conflicted(
      reword("`alpha_auth` rotates the token", "Five tries a minute", "One"),
      reword("`alpha_auth` rotates the key", "Ten tries an hour", "Two"),
    );
    const { status, stdout } = box.run(["resolve"]);
    expect([status, unmerged(box)]).toEqual([1, [AUTH]]);
    expect(stdout).toMatch(
      /auth.md:\d+: Two wordings of "`bravo_auth` is rate limited": "Five tries a minute" and "Ten tries an hour"/,
    );
    const choose = () => box.write({ [AUTH]: box.read(AUTH).replace(/<{7}[^]*?={7}\n(.*\n)>{7}.*\n/, "$1") });
    expect(choose().json("resolve").conflicts).toHaveLength(1);
    expectSettled(choose());
    expect(await texts(box)).toEqual(["`alpha_auth` rotates the key", "Ten tries an hour", "One", "Two"]);
  });

  it("keeps a correction of a fact that the other forgot", async () => {
    const box = await conflicted(
      (one) => correct(one, OURS),
      (one) => forget(one, factId(SECOND)),
    );
    expectSettled(box);
    expect(await texts(box)).toEqual([FIRST, OURS]);
  });

  it("keeps forgotten a fact that the other moved to BRIEF", async () => {
    const box = trunk();
    const scoped = (file: string) => add(box, OURS, "--kind", "constraint", "--file", file);
    scoped(NAMES_FILE);
    isClean(
      await branch(
        box,
        () => forget(box, factId(OURS)),
        () => scoped("src/cart/total.ts"),
      ),
    );
    expect(box.read(".context/BRIEF.md")).toContain(OURS);
    expect(box.cmap("resolve")).toContain("It stays forgotten");
    expect((await statements(box)).map(({ text }) => text)).not.toContain(OURS);
  });
});

describe("a revert", () => {
  it("takes out the fact that one commit added, and keeps a later one", async () => {
    const box = trunk();
    add(box, OURS);
    box.commit();
    add(box, THEIRS);
    box.commit();
    expect(isClean(box, "revert", "--no-edit", "HEAD~")).toBe(false);
    expect(expectSettled(box).resolved).toEqual([AUTH]);
    expect(watched(box)).toEqual([FIRST, SECOND, THEIRS]);
  });

  it("brings back a fact that one commit forgot", async () => {
    const box = trunk();
    forget(box, factId(SECOND));
    box.commit();
    add(box, THEIRS);
    box.commit();
    expect(isClean(box, "revert", "--no-edit", "HEAD~")).toBe(false);
    expectSettled(box);
    expect(watched(box)).toEqual([FIRST, SECOND, THEIRS]);
  });

  it("of a renaming takes along the later records and candidates", () => {
    const box = trunk();
    box.cmap("module", "rename", "auth", "session");
    box.commit();
    add(box, OURS, "--kind", "trap", "--module", "session");
    propose(box, THEIRS, "--kind", "trap", "--module", "session");
    box.commit();
    box.git("revert", "--no-edit", "HEAD~");
    box.cmap("resolve");
    expect(box.json("inbox", "list").candidates).toMatchObject([{ module: "auth" }]);
    expect(watched(box)).toEqual([FIRST, SECOND, OURS]);
  });
});

describe("review records", () => {
  it("let no branch's review vouch for a fact that only the other has", async () => {
    const box = trunk();
    mark(box);
    const more = "`alpha_auth` returns 1";
    await conflicted(
      () => mark(box.write({ [NAMES_FILE]: codeOf("auth", 2) })),
      () => [add(box, more), mark(box)],
      box,
    );
    expectSettled(box);
    expect(watched(box, 2)).toEqual([more]);
  });

  it("that both wrote merge, and until then the facts say that they are unchecked", async () => {
    const box = trunk();
    const review = (text: string) => () => mark(box.write({ [AUTH]: `${box.read(AUTH)}- ${text}\n` }));
    await conflicted(review(OURS), review(THEIRS), box);
    box.write({ [AUTH]: box.read(AUTH).replace(/^[<=>]{7}.*\n/gm, "") });
    const payload = { session_id: "s", prompt: "fix the login in src/auth/names.ts", cwd: box.root };
    const hook = box.run(["hooks", "ingest", "--host", "claude", "--event", "UserPromptSubmit", "--mode", "assist"], {
      input: JSON.stringify(payload),
    });
    for (const said of [box.cmap("why", NAMES_FILE), box.cmap("brief", "login"), hook.stdout])
      expect(said).toMatch(/rotates the cookie.* \[UNCHECKED: its review record cannot be read/);
    expect(box.json("verify", "--drift").issues).toContainEqual(
      expect.objectContaining({ code: "bad-review-record", fix: "Run: cmap resolve" }),
    );
    expect(box.json("freshness", "mark-reviewed", "--module", "auth").error.fix).toBe("Run: cmap resolve");
    expectSettled(box);
    expect(box.cmap("why", NAMES_FILE)).not.toContain("UNCHECKED");
    expect(watched(box)).toEqual([FIRST, SECOND, OURS, THEIRS]);
  });
});

describe("candidates", () => {
  const reject = (box: Sandbox, id: string) => box.cmap("inbox", "reject", id, "--reason", "Not so");
  const waiting = (box: Sandbox) => box.json("inbox", "list").candidates;

  it("that both filed wait once", async () => {
    const box = await conflicted(
      (one) => propose(one, OURS),
      (one) => propose(one, OURS),
    );
    expect(box.json("verify").issues).toMatchObject([{ code: "bad-candidate", fix: "Run: cmap resolve" }]);
    expectSettled(box);
    expect(waiting(box)).toHaveLength(1);
  });

  it("that both drafted are the same bytes, and still have a time", async () => {
    const draft: Work = (one) => one.cmap("propose");
    const box = await branch(trunk(), draft, draft);
    expect(isClean(box)).toBe(true);
    const [{ id, createdAt }] = waiting(box);
    expect([typeof createdAt, box.json("inbox", "show", id).createdAt]).toEqual(["string", createdAt]);
  });

  it.each([accept, reject])("that both judged alike stay so: %o", async (judge) => {
    const box = trunk();
    const id = propose(box, OURS);
    isClean(
      await branch(
        box,
        () => [judge(box, id), add(box, THEIRS)],
        () => judge(box, id),
      ),
    );
    expectSettled(box);
    expect([waiting(box), (await texts(box)).filter((text) => text === OURS).length]).toEqual([
      [],
      Number(judge === accept),
    ]);
  });

  it("that both filed and one rejected wait no more", async () => {
    const box = await branch(
      trunk(),
      (one) => propose(one, OURS),
      (one) => reject(one, propose(one, OURS)),
    );
    isClean(box);
    box.cmap("resolve");
    expect(waiting(box)).toEqual([]);
  });

  it("that one accepted and one rejected go to the person", async () => {
    const box = trunk();
    const id = propose(box, OURS);
    await conflicted(
      () => accept(box, id),
      () => reject(box, id),
      box,
    );
    const rejected = `.context/inbox/archive/rejected-${id}.json`;
    const message = `One branch accepted "${OURS}", and the other rejected it ("Not so"). The docs now hold it.`;
    for (let runs = 0; runs < 2; runs++)
      expect(box.json("resolve").conflicts).toMatchObject([{ path: rejected, message }]);
    expect(unmerged(box)).toEqual([rejected]);
    expect(box.read(`.context/inbox/archive/${id}.json`)).not.toContain("verdict");
    box.git("rm", "-f", rejected);
    expectSettled(box);
    expect(await texts(box)).toContain(OURS);
  });
});

describe("decisions of two branches", () => {
  const decide =
    (text: string, ...flags: string[]): Work =>
    (box) =>
      add(box, text, "--kind", "decision", "--module", "auth", ...flags);

  it.each([
    ["words", decide("Rotate keys. Never by hand.")],
    ["reach", decide("Rotate keys. Do it daily.", "--file", NAMES_FILE)],
  ])("with one title and other %s go to the person", async (_, theirs) => {
    const box = await conflicted(decide("Rotate keys. Do it daily."), theirs);
    const [{ path }] = box.json("resolve").conflicts;
    expect(box.json("resolve").conflicts).toMatchObject([{ path, message: expect.stringContaining("Two decisions") }]);
    const versions = box
      .read(path)
      .split(/^[<=>]{7}.*\n/m)
      .filter(Boolean);
    expect(versions).toEqual(["HEAD", "theirs"].map((side) => `${box.git("show", `${side}:${path}`).trimEnd()}\n`));
    box.write({ [path]: versions[0] });
    expect(box.json("resolve")).toMatchObject({ conflicts: [], errors: [] });
  });

  it("that supersede the same one are named by `verify`, until one is forgotten", async () => {
    const start = trunk();
    await decide("Keep sessions in Redis")(start);
    const old = start.commit().json("search", "Redis").results[0].facts[0].id;
    const replace = (text: string) => decide(text, "--replaces", old);
    const box = await branch(start, replace("Keep sessions in cookies"), replace("Keep sessions in Postgres"));
    expect(isClean(box)).toBe(true);
    const { issues } = box.json("verify");
    expect(issues).toMatchObject([{ level: "warning", code: "rival-decisions" }]);
    forget(box, /cmap forget (\S+)/.exec(issues[0].fix)[1]);
    expect(box.json("verify").issues).toEqual([]);
  });
});

describe("a module that one branch", () => {
  const work: Work = (box) => {
    addTheirs(box);
    propose(box, "Still waiting");
    add(box, "Keep sessions on the server", "--kind", "decision", "--module", "auth");
  };

  it.each([
    ["rename", "account"],
    ["merge", "cart"],
  ])("gives another id by %s takes the other's work with it", async (how, id) => {
    for (const isOurs of [true, false]) {
      const reshape: Work = (box) => box.cmap("module", how, "auth", id);
      const box = await branch(trunk(), isOurs ? reshape : work, isOurs ? work : reshape);
      isClean(box, "merge", "--no-commit", "theirs");
      expectSettled(box);
      const facts = await texts(box, id);
      expect(facts).toEqual(expect.arrayContaining([FIRST, THEIRS, "Keep sessions on the server"]));
      expect([facts.includes(SECOND), box.exists(AUTH)]).toEqual([false, false]);
      expect(box.json("inbox", "list").candidates).toMatchObject([{ module: id }]);
      expect(watched(box)).toEqual([FIRST, THEIRS]);
    }
  });

  it("renames leaves the other's record behind a clean merge, which verify names and resolve moves", async () => {
    const box = await branch(
      trunk(),
      (one) => one.cmap("module", "rename", "auth", "account"),
      (one) => add(one, THEIRS),
    );
    expect(isClean(box)).toBe(true);
    expect(box.json("verify").issues).toMatchObject([{ code: "stray-review-record" }]);
    box.cmap("resolve");
    expect(watched(box)).toEqual([FIRST, SECOND, THEIRS]);
  });

  it("renames, and the other too, takes our name", async () => {
    const box = await conflicted(
      (one) => one.cmap("module", "rename", "auth", "account"),
      (one) => [add(one, THEIRS), one.cmap("module", "rename", "auth", "session")],
    );
    expectSettled(box);
    expect(await texts(box, "account")).toEqual([FIRST, SECOND, THEIRS]);
    expect(watched(box)).toEqual([FIRST, SECOND, THEIRS]);
  });

  it.each(["session", "account"])(
    "changes past git's recognition, as the other makes it %s, stays one",
    async (name) => {
      const rework = (id: string, gone: string) => (box: Sandbox) => {
        box.write({ [AUTH]: box.read(AUTH).replace(gone, `${`All of ${id} is new.\n  `.repeat(20)}So it is`) });
        box.cmap("module", "rename", "auth", id);
      };
      const box = await branch(trunk(), rework("account", FIRST), rework(name, SECOND));
      isClean(box);
      expect(box.json("resolve")).toMatchObject({ conflicts: [], errors: [] });
      expect(fs.readdirSync(box.path(".context/modules"))).toEqual(["account.md", "cart.md"]);
      expect(box.read(".context/modules/account.md")).not.toMatch(/alpha_auth|bravo_auth/);
    },
  );

  it("removes stays removed, unless the other gave it a fact", async () => {
    const remove: Work = (box) => box.cmap("module", "remove", "auth");
    const quiet = await conflicted(remove, (box) => forget(box, factId(FIRST)));
    expect([quiet.json("resolve").conflicts, quiet.exists(AUTH)]).toEqual([[], false]);
    const box = await conflicted(remove, (one) => add(one, THEIRS));
    expect(box.json("resolve").conflicts).toMatchObject([{ path: AUTH, message: expect.stringContaining(THEIRS) }]);
    expect(box.read(AUTH)).toContain(THEIRS);
  });

  it("adds, and the other too, has both their paths and facts", async () => {
    const start = (path: string, text: string) => (box: Sandbox) => {
      box.write({ [`${path}/a.ts`]: "" }).cmap("add-module", "search", "--path", path);
      add(box, text, "--kind", "trap", "--module", "search");
    };
    const box = await conflicted(start("src/search", "Slow"), start("src/index", "Stale"));
    expectSettled(box);
    expect(await texts(box, "search")).toEqual(["Slow", "Stale"]);
    expect(box.read(".context/MAP.md").match(/^\| search.*/gm)).toEqual([
      expect.stringContaining("`src/search`, `src/index`"),
    ]);
  });
});

it("keeps the later checkpoint, and the other under its branch's name", async () => {
  const pause = (task: string) => (box: Sandbox) => box.cmap("checkpoint", "write", "--task", task, "--next", "Go on");
  const box = await conflicted(pause("Later task"), pause("Earlier task"));
  expect(box.json("resolve").conflicts).toEqual([]);
  expect(box.cmap("checkpoint", "read")).toContain("Later task");
  expect(box.cmap("checkpoint", "read", "--name", "theirs")).toContain("Earlier task");
});

it("works in a subfolder of the repository, and leaves a conflict in the code alone", async () => {
  const files = Object.entries(trunk().snapshot()).map(([name, text]) => [`apps/my web/${name}`, text]);
  const box = new Sandbox(Object.fromEntries(files));
  const doc = `apps/my web/${AUTH}`;
  const write = (word: string) => () => box.write({ [doc]: `${box.read(doc)}- ${word}\n`, "apps/my web/a.txt": word });
  await conflicted(write("One"), write("Two"), box);
  box.cmap("-C", "apps/my web", "resolve");
  expect([box.read(doc).endsWith("- One\n- Two\n"), unmerged(box)]).toEqual([true, ["apps/my web/a.txt"]]);
});

describe("the merge driver", () => {
  function withDriver(script = `exec "${process.execPath}" "${CLI}" "$@"`) {
    const box = trunk().write({ ".gitignore": "node_modules\n", "node_modules/.bin/cmap": `#!/bin/sh\n${script}\n` });
    fs.chmodSync(box.path("node_modules/.bin/cmap"), 0o755);
    expect(box.json("install", "--merge-driver")).toMatchObject({ changed: [], addedMergeDriver: true });
    return box;
  }

  it("is offered, installed once, and taken out again", () => {
    const box = trunk();
    const config = box.read(".git/config");
    expect(box.run(["install"]).stderr).toContain("--merge-driver");
    expect(box.cmap("install", "--merge-driver", "--dry-run")).toContain("Would add the merge driver");
    expect(box.read(".git/config")).toBe(config);
    expect([1, 2].map(() => box.json("install", "--merge-driver").addedMergeDriver)).toEqual([true, false]);
    expect(box.git("check-attr", "merge", AUTH, ".context/logs/current.md")).toMatch(/cmap\n.*union$/);
    box.cmap("uninstall");
    expect([box.read(".git/config"), box.exists(".git/info/attributes")]).toEqual([config, false]);
  });

  it.each(["merge", "rebase"])("lets git %s go through", async (command) => {
    const box = await branch(
      withDriver(),
      (one) => [addOurs(one), mark(one)],
      (one) => [addTheirs(one), mark(one)],
    );
    expect(isClean(box, command, "theirs")).toBe(true);
    expect(box.json("verify").issues).toEqual([]);
    expect(watched(box)).toEqual([FIRST, OURS, THEIRS]);
  });

  it("stops at two wordings", async () => {
    const box = await conflicted(
      (one) => correct(one, OURS),
      (one) => correct(one, THEIRS),
      withDriver(),
    );
    expect(box.read(AUTH)).toContain(`<<<<<<< ours\n- ${OURS}\n=======\n- ${THEIRS}\n>>>>>>> theirs\n`);
  });

  it("leaves git's own conflict where cmap cannot run", async () => {
    const box = await conflicted(addOurs, addTheirs, withDriver("exit 1"));
    expectSettled(box);
    expect(await texts(box)).toEqual([FIRST, OURS, THEIRS]);
  });

  it("never writes to the memory itself", () => {
    const box = trunk().write({ empty: "", other: "- A guess\n" });
    expect(box.json("resolve", "--driver", "empty", AUTH, "other", AUTH).error.code).toBe("bad-usage");
  });
});
