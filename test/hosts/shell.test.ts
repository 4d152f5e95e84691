import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { wordsOf } from "../../src/commands/command.js";
import { COMMANDS } from "../../src/commands/index.js";
import { REVIEW_COMMANDS, reviewCommandFor } from "../../src/context/authority.js";
import { activityOf } from "../../src/hosts/hooks/activity.js";
import { verdictOn } from "../../src/hosts/hooks/guard.js";
import { parsePayload } from "../../src/hosts/hooks/payload.js";
import { splitCommands } from "../../src/hosts/shell/split.js";
import { shellQuote } from "../../src/platform/text.js";
import { Sandbox } from "../support/sandbox.js";

const SEEDED = { seed: 7, numRuns: 400 };
const { project, root } = new Sandbox({
  ".context/MAP.md": "",
  "src/a.ts": "",
  "app/package.json": '{"name":"app"}',
  "app/dist/cli.js": "",
});
const activity = (command: string, name = "Bash") => activityOf(project, { name, command, paths: [] });
const decision = async (command: string, name?: string) =>
  (await verdictOn(project, activity(command, name), "strict", true))?.decision;

describe("strict mode", () => {
  test.each([
    "echo x >> .context/MAP.md",
    "echo x>.context/modules/new.md",
    `npm test &> "${root}/.context/BRIEF.md"`,
    "cat <<'EOF' > .context/modules/a.md\ntext\nEOF",
    "true\nprintf x | tee -a ./.context/policy.yml",
    "sed -i '' 's/a/b/' .context/VERIFY.md",
    "sed -E -i.bak -e s/a/b/ .context/*.md",
    "perl -pi -e 's/a/b/' .context/DECISIONS.md",
    "gawk -i inplace '{print}' .context/MAP.md",
    "cd .context/modules && rm a.md",
    "cd src; cp a.md ../.context/modules/",
    "cp /tmp/MAP.md .context",
    "mv .context/modules/a.md /tmp/a.md",
    "rm -rf .context",
    "sudo env X=1 dd if=/dev/null of=.context/MAP.md",
    "bash -lc 'echo x > .context/map.md'",
    'echo "$(echo x > .context/MAP.md)"',
    "for f in src/a.ts .context/MAP.md; do : > $f; done",
    'F=.context/MAP.md; echo x > "${F}"',
    'echo x > "$(git rev-parse --show-toplevel)/.context/MAP.md"',
    "git -C .context checkout HEAD~1 -- modules/a.md",
    "git apply <<EOF\n--- a/.context/MAP.md\n+++ b/.context/MAP.md\nEOF",
    "apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: .context/decisions/a.md\n*** End Patch\nEOF",
    `python3 -c "open('.context/MAP.md', 'w').write('')"`,
    "find .context/modules -name '*.md' -delete",
    "find .context/modules -type f | xargs sed -i s/a/b/",
    "echo '{}' > .context/reviews/a.json",
    "npx --yes cmap-memory@0.3 inbox accept --all",
    "npm exec cmap -- inbox accept --all",
    "pnpm exec cmap -C . --json module rename a b",
    "node ../cmap/dist/cli.js add-module x",
    "ls && ./node_modules/.bin/cmap inbox accept x -- --dry-run",
    "cmap inbox reopen x",
    "cmap inbox accept x --reviewer -h",
    "npx -p cmap-memory cmap inbox accept x",
    "npx -c 'cmap inbox accept x'",
    "npm -w app exec cmap -- inbox accept x",
    "pnpm -F app exec cmap inbox accept x",
    "yarn workspace app cmap inbox accept x",
    '"$(which cmap)" inbox accept x',
    "timeout -s KILL 1.5m cmap inbox accept x",
    'CMAP="npx cmap"; $CMAP inbox accept x',
    "function f { cmap inbox accept x; }; f",
    "find .context/inbox -name '*.md' -exec cmap inbox accept {} \\;",
    "bash -ce -- 'cmap inbox accept x'",
    'pwsh -Command "cmap.ps1 inbox accept x"',
    "cmd /c cmap inbox accept x",
    "rm -r .cont*",
    "sed -i --expression=s/a/b/ .context/MAP.md",
    "ruby -pi -e x .context/MAP.md",
    "yq -i '.a=1' .context/policy.yml",
    "npx prettier --write .context/modules/a.md",
    "rsync -a /tmp/saved/ .context/",
    "mv -t /tmp .context/MAP.md",
    "grep -rl foo .context/modules | xargs sed -i s/a/b/",
    "git ls-files .context | xargs rm",
    "sed -i s/a/b/ $(rg -l foo .context/modules)",
    "find .context -name '*.md' -exec sed -E -i s/a/b/ {} +",
    "cd .context; cd ..; cd -; echo x > MAP.md",
    "uv run python -c \"open('.context/MAP.md','w')\"",
  ])("denies %j", async (command) => expect(await decision(command)).toBe("deny"));

  test.each([
    "cat .context/MAP.md > /tmp/map.md 2>&1",
    "sed -n 1,5p .context/MAP.md",
    "grep -rn 'a > .context/MAP.md' .",
    "cp .context/MAP.md docs/map.md",
    "echo x > .context/CHECKPOINT.md; echo x > .context/out/a.md",
    "rm -rf .context/cache/*",
    "(cd .context && ls); echo x > MAP.md",
    "cat <<EOF > notes.md\nrm .context/MAP.md\ncmap inbox accept x\nEOF",
    "git commit -m \"$(cat <<'EOF'\nDon't run (ever): cmap inbox accept\nEOF\n)\"",
    "ls # > .context/MAP.md",
    "git add .context/modules && git restore --staged .context/MAP.md",
    "echo x > ../other/.context/MAP.md",
    `python3 -c "print(open('.context/MAP.md').read())"`,
    'cmap remember "never run cmap inbox accept" --kind trap --module a',
    "cmap inbox promote x; cmap inbox accept --all --dry-run; cmap module --help; cmap inbox list",
    "python3 -c \"open('/tmp/o','w').write(open('.context/MAP.md').read())\"",
    "node -e \"fs.writeFileSync('/tmp/o', fs.readFileSync('.context/MAP.md'))\"",
    "cd .context && cat MAP.md; cd -; echo x > MAP.md",
    "pushd .context; ls; popd; echo x > MAP.md",
    "T=$(mktemp -d); echo x > $T/.context/MAP.md",
    "if [[ a > .context/MAP.md ]]; then ls; fi",
    "find .context -name '*.md' -exec cp {} /tmp/saved/ \\;",
    "find .context -name '*.md' | xargs -I {} cp {} /tmp/saved/",
    "git rm -n .context/MAP.md; patch --dry-run .context/MAP.md x.diff",
    "rm -rf * .cache/*; npx prettier --check .context",
    "node app/dist/cli.js module list",
  ])("leaves %j to the host", async (command) => expect(await decision(command)).toBeUndefined());

  test("denies every command of the table, and assist asks only where the host can", async () => {
    for (const { words, flag = "" } of REVIEW_COMMANDS) {
      const run = activity(`cmap ${words.join(" ")} x ${flag}`);
      expect(await verdictOn(project, run, "strict", false)).toMatchObject({
        decision: "deny",
        reason: expect.stringContaining("remember"),
      });
      expect((await verdictOn(project, run, "assist", true))?.decision).toBe("ask");
      expect(
        (await verdictOn(project, run, "assist", false)) ?? (await verdictOn(project, run, "observe", true)),
      ).toBeUndefined();
    }
  });

  test("lets --dry-run through after every option that takes no value, and after no other", async () => {
    for (const spec of COMMANDS.filter((each) => reviewCommandFor(wordsOf(each)))) {
      for (const { flags } of [...(spec.options ?? []), { flags: "--json" }, { flags: "--new <value>" }]) {
        const command = `cmap ${wordsOf(spec).join(" ")} --apply ${flags.split(" ")[0]} --dry-run`;
        expect(await decision(command), command).toBe(flags.includes("<") ? "deny" : undefined);
      }
    }
  });

  test("sees --apply after a `--` that is an option's value", async () => {
    expect(await decision("cmap inbox promote x --reviewer -- --apply")).toBe("deny");
  });

  test("reads PowerShell's backslashes as separators", async () => {
    expect(await decision("Set-Content -Path .context\\MAP.md -Value x", "PowerShell")).toBe("deny");
  });
});

test.each([
  ["head -n 5 src/a.ts | wc -l", { reads: ["src/a.ts"], writes: [] }],
  ["cd src && sed -n '1,9p' a.ts", { reads: ["src/a.ts"], writes: [] }],
  ["rg -n -g '*.ts' parseConfig src", { searches: ["parseConfig"], reads: ["src"] }],
  ["git grep -e parseConfig", { searches: ["parseConfig"], movesTree: false }],
  ["npm test | grep failed", { searches: [] }],
  ["git -c a=b pull --rebase", { movesTree: true }],
])("%j", (command, expected) => expect(activity(command)).toMatchObject(expected));

test("quoted words come back as typed", () => {
  const word = fc.string({ unit: fc.constantFrom(..." \n\t'\"`\\$();&|<>#=a1中") });
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(splitCommands(["run", ...words.map(shellQuote)].join(" ")).map((each) => each.words)).toEqual([
        ["run", ...words],
      ]);
    }),
    SEEDED,
  );
});

test("no script makes the reader throw, or hides a write that stands before it", async () => {
  const pieces = [
    ..." \n'\"`\\$();&|<>#{}\0*",
    "$(",
    "<<",
    "cd ",
    "sh -c ",
    "eval ",
    "rm ",
    "x=$x$x ",
    "for ",
    "git ",
    "..",
    "a",
  ];
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60, size: "max" }), async (noise) => {
      expect(await decision(`echo x > .context/MAP.md\n${noise}`)).toBe("deny");
    }),
    SEEDED,
  );
  for (const piece of [
    "$(",
    "(",
    "`",
    '"$(',
    "eval ",
    "cd a;",
    "x=$x$x;",
    "<<a\n",
    "a |",
    "find a -exec ",
    "find a | xargs rm {} {};",
  ]) {
    expect(await decision(`rm .context/MAP.md; x=1; ${piece.repeat(20_000)}`)).toBe("deny");
  }
});

test("any JSON object is a payload, and anything else is one clear error", () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom("Bash", "Edit", "apply_patch", "read_many_files", "../x", "\0"),
  );
  const input = fc.dictionary(
    fc.constantFrom("command", "file_path", "filePath", "path", "include", "pattern", "workdir"),
    value,
  );
  const keys = fc.constantFrom("tool_name", "toolName", "tool_input", "command", "cwd", "prompt", "workspace_roots");
  fc.assert(
    fc.property(fc.dictionary(keys, fc.oneof(value, input), { minKeys: 3 }), (fields) => {
      const { reads, writes } = activityOf(project, parsePayload(JSON.stringify(fields)).tool);
      expect([...reads, ...writes].filter((file) => /^(\/|\.\.(\/|$))/.test(file))).toEqual([]);
    }),
    SEEDED,
  );
  for (const text of ["{", "[]", "null", '"x"']) expect(() => parsePayload(text)).toThrow("not a JSON object");
  expect(parsePayload('{"toolName":"shell","toolInput":{"command":["sh","-c","rm a"]}}').tool?.command).toBe(
    "sh -c 'rm a'",
  );
});
