import { beforeAll, describe, expect, it } from "vitest";
import { draftFacts } from "../../src/adoption/facts.js";
import { openProject } from "../../src/index.js";
import { quoteChecker } from "../../src/review/patch/quotes.js";
import { Sandbox } from "../support/sandbox.js";

const drafts = (box) => draftFacts(openProject(box.path(".")));
const changes = async (box) => (await drafts(box)).map(({ change }) => change);
const texts = async (box) => (await changes(box)).map(({ text }) => text);
const facts = ({ filed }) => filed.filter(({ needsReading }) => needsReading);

function committed(files) {
  const box = new Sandbox({ "package.json": '{ "name": "shop" }', ...files });
  box.commit("Start");
  return box;
}

const PRICES = `/**
 * Rounds a price.
 *
 * WARNING: this rounds down, so a total
 * can lose a cent.
 * @param price callers must pass a number
 */
export function roundPrice(price: number) {
  // The price must be positive before it is rounded.
  return Math.floor(price);
}

// Keep in sync with \`rates.py\`.
export const TAX_RATE = 0.2;

// IMPORTANT: nothing else uses this one.
export const UNUSED_RATE = 1;

// Keep in sync with \`goneRates\` in gone.py.
export const OLD_RATE = 3;

// TODO: callers must not cache this.
export const SOME_RATE = 4;

export const TEMPLATE = \`
// Keep in sync with rates.py, says the template.
\`;
`;
const COMMENTED = {
  "src/prices.ts": PRICES,
  "src/cart.ts": 'import { roundPrice, SOME_RATE } from "./prices";\nroundPrice(SOME_RATE);\n',
  "server/rates.py":
    'def load_rates():\n    """Must be called before open_shop, which reads them."""\n    return 0.2\n',
  "server/shop.py": "def open_shop():\n    return load_rates()\n",
  "src/prices.test.ts": "// Keep in sync with prices.ts.\nconst EXPECTED_RATE = 0.2;\n",
};

describe("comments", () => {
  it("drafts those that bind other code, and none that is local, stale, a wish or data", async () => {
    expect(await changes(committed(COMMENTED))).toEqual([
      {
        kind: "constraint",
        text: "`TAX_RATE`: Keep in sync with `rates.py`.",
        appliesTo: ["src/prices.ts", "server/rates.py"],
        symbols: ["TAX_RATE"],
        source: "src/prices.ts",
      },
      expect.objectContaining({
        text: "`load_rates`: Must be called before open_shop, which reads them.",
        appliesTo: ["server/rates.py", "server/shop.py"],
      }),
      expect.objectContaining({
        kind: "trap",
        text: "`roundPrice`: WARNING: this rounds down, so a total can lose a cent.",
      }),
    ]);
  });

  it("reads a file with a BOM, CRLF and tabs as a clean one", async () => {
    const saved = Object.entries(COMMENTED).map(([path, text]) => [
      path,
      `\uFEFF${text.replaceAll("\n", "\r\n").replaceAll("    ", "\t")}`,
    ]);
    expect(await drafts(committed(Object.fromEntries(saved)))).toEqual(await drafts(committed(COMMENTED)));
  });

  it.each([
    ["schema.sql", "-- Keep in sync with cart.ts."],
    ["deploy.yml", "# Keep in sync with cart.ts."],
    ["src/page.html", "<!--\n  Keep in sync with cart.ts.\n-->"],
    ["src/page.css", "/* Keep in sync with cart.ts. */"],
    ["src/lib.rs", "/// Keep in sync with cart.ts."],
  ])("reads the comments of %s", async (path, comment) => {
    const [change] = await changes(committed({ [path]: `${comment}\n`, "src/cart.ts": "export {};\n" }));
    expect(change).toMatchObject({
      text: expect.stringMatching(/: Keep in sync with cart\.ts\.$/),
      appliesTo: [path, "src/cart.ts"],
    });
  });

  it("finds the unnamed side of a pair by the value that both hold", async () => {
    const box = committed({
      "src/theme.ts": '// keep this in sync with the CSS\nexport const BRAND_COLOUR = "#a2f1a6";\n',
      "src/theme.css": "a { color: #a2f1a6; }\n",
    });
    expect((await changes(box))[0].appliesTo).toEqual(["src/theme.ts", "src/theme.css"]);
  });

  it("drafts a condition on the use of a shared function, and no warning on a private member", async () => {
    const box = committed({
      "src/disk.ts": `/** The folder must exist already. */
export function wipe() {}
/** The folder must be empty first. */
export function unused() {}
export class Disk {
  /** WARNING: this blocks until the disk is ready. */
  private mount() {}
}
`,
      "src/app.ts": 'import { wipe } from "./disk";\nwipe();\nexport function mount() {}\n',
    });
    expect(await texts(box)).toEqual(["`wipe`: The folder must exist already."]);
  });

  it("pairs a file with the one that it keeps the same as", async () => {
    const box = committed({
      "src/lite.ts": "// Keep the same exports as `full.ts`.\n\nexport {};\n",
      "src/full.ts": "export {};\n",
    });
    expect(await changes(box)).toMatchObject([{ appliesTo: ["src/lite.ts", "src/full.ts"] }]);
  });

  it("copies no secret", async () => {
    const token = `ghp_${"a1".repeat(18)}`;
    const box = committed({
      "src/a.ts": `// Keep ${token} in sync with b.ts.\nexport const A = 1;\n`,
      "src/b.ts": "export {};\n",
    });
    expect(JSON.stringify(await drafts(box))).not.toContain(token);
  });
});

describe("generated files", () => {
  it("names the command that makes each, and leaves lockfiles and files that were generated once", async () => {
    const box = committed({
      "package.json": JSON.stringify({ scripts: { icons: "node scripts/icons.js" } }),
      "scripts/icons.js": "",
      "src/icons.ts":
        "// Generated by scripts/icons.js. Do not edit.\n// Keep in sync with fonts.ts.\nexport const ICONS = [];\n",
      "src/fonts.ts": "// This file was generated with a web page.\nexport const FONTS = [];\n",
      "store/store.go": "package store\n//go:generate moq -out store_mock.go . Store\n",
      "store/store_mock.go": "// Code generated by moq; DO NOT EDIT.\npackage store\n",
      "api/client.json": "{}",
      Makefile: "client:\n\topenapi -o api/client.json\n",
      ".gitattributes":
        "api/*.json linguist-generated=true\nyarn.lock linguist-generated\nsrc/fonts.ts -linguist-generated\n",
      "yarn.lock": "# THIS IS AN AUTOGENERATED FILE. DO NOT EDIT THIS FILE DIRECTLY.\n",
    });
    expect(await texts(box)).toEqual([
      "`src/icons.ts`: Generated by scripts/icons.js. Do not edit. Made by `yarn run icons`.",
      "`store/store_mock.go`: Code generated by moq; DO NOT EDIT. Made by `go generate ./...`.",
      "`api/*.json` is marked as generated. Made by `make client`.",
    ]);
    const check = quoteChecker(box.path("."), "no patch");
    for (const quote of (await drafts(box)).flatMap(({ quotes }) => quotes))
      expect(check(quote)).toMatchObject({ text: quote.text });
  });

  it("finds the program that writes a header", async () => {
    const header = "// This file is auto-generated by the route builder. DO NOT EDIT.";
    const box = committed({ "src/routes.ts": `${header}\n`, "tools/routes.py": `out.write("${header}")\n` });
    expect(await texts(box)).toEqual([expect.stringMatching(/^`src\/routes\.ts`: .* Made by `tools\/routes\.py`\.$/)]);
  });

  it("scopes a folder of them as one", async () => {
    const header = "// @generated by protoc. DO NOT EDIT.\nexport {};\n";
    const box = committed({ "src/pb/a.ts": header, "src/pb/b.ts": header, "src/pb/c.ts": header, "src/app.ts": "" });
    expect(await changes(box)).toMatchObject([{ appliesTo: ["src/pb"] }]);
  });
});

describe("history", () => {
  const RETRY = "export function retryUpload() {\n  return sendChunk({ attempts: 300 });\n}\n";
  const LESSON = "retryUpload must resend the whole chunk, because the gateway drops partial ones after 300 attempts";
  function taught(line = `constraint(upload): ${LESSON}`) {
    const box = committed({ "src/log.ts": "export const level = 1;\n" });
    box.write({ "src/upload.ts": RETRY, "src/log.ts": "export const verbosity = 2;\n" });
    box.commit(
      `Retry uploads\n\nintent(upload): uploads must survive a bad line, because users are on trains\n\n${line}`,
    );
    return box;
  }

  it("scopes a labelled line to the file that it is about, under its present name", async () => {
    const box = taught();
    const hash = box.git("rev-parse", "HEAD").slice(0, 8);
    box.git("mv", "src", "lib");
    box.commit("Move");
    expect(await drafts(box)).toMatchObject([
      {
        change: {
          kind: "constraint",
          text: `upload: ${LESSON}`,
          appliesTo: ["lib/upload.ts"],
          source: `commit ${hash}`,
        },
        quotes: [{ source: hash, text: LESSON }],
        needsReading: true,
      },
    ]);
  });

  it.each([
    ["rejected(chunk-resume): resuming a chunk in retryUpload — the gateway drops partial attempts", "decision"],
    ["learned(upload): the gateway does not count attempts, so retryUpload sends a chunk only once", "trap"],
    ["Each chunk that retryUpload sends must carry its number of attempts.", "constraint"],
    ["Add attempts to retryUpload, which must send each chunk again.", undefined],
    ["constraint(upload): retryUpload must send each chunk again for now, as the review asked", undefined],
    ["constraint(upload): retryUpload must send each chunk again; a test asserts the attempts", undefined],
    ["constraint(upload): retryUpload must send a chunk; 300 attempts, 5s apart, 8 at once", undefined],
    ["constraint(upload): the attempts to send a chunk must be counted on retry too", undefined],
  ])("takes %j as %s", async (line, kind) => {
    expect((await changes(taught(line)))[0]?.kind).toBe(kind);
  });

  it.each([
    ["its file is gone", (box) => box.remove("src/upload.ts")],
    ["its name is gone", (box) => box.write({ "src/upload.ts": RETRY.replace("retryUpload", "send") })],
    ["its figure has changed", (box) => box.write({ "src/upload.ts": RETRY.replace("300", "5") })],
    ["a comment says it", (box) => box.write({ "src/upload.ts": RETRY.replace("\n", `\n  // ${LESSON}\n`) })],
    ["it was reverted", (box) => box.git("revert", "--no-commit", "HEAD")],
  ])("leaves out a lesson when %s", async (_, overturn) => {
    const box = taught();
    overturn(box);
    box.commit("Later");
    expect(await texts(box)).toEqual([]);
  });

  it("scopes a lesson to the file that it opens with, though the commit left that alone", async () => {
    const box = committed({ "src/gatewayLimits.ts": "export {};\n" });
    box.write({ "src/upload.ts": RETRY });
    box.commit(
      "Retry\n\nconstraint(upload): gatewayLimits must not count attempts, because retryUpload sends each chunk",
    );
    expect(await changes(box)).toMatchObject([{ appliesTo: ["src/gatewayLimits.ts"] }]);
  });

  it("lets a later line on the same topic have the last word", async () => {
    const box = taught();
    box.write({ "src/upload.ts": `${RETRY}export const resumable = true;\n` });
    box.commit("Resume\n\ndecision(upload): resume");
    expect(await texts(box)).toEqual([]);
  });

  it("says that a partial clone's commits were not read", () => {
    const box = taught();
    box.git("config", "remote.origin.promisor", "true");
    const result = box.json("adopt");
    expect(facts(result)).toEqual([]);
    expect(result.warnings).toContainEqual(expect.stringContaining("partial clone"));
  });

  function reverted(reason) {
    const box = committed({ "src/read.ts": "export const read = () => readWhole();\n" });
    box.write({ "src/read.ts": "export const read = () => readAsStream();\n" });
    box.commit("perf: stream files (#7)");
    const hash = box.git("rev-parse", "HEAD").trim();
    box.git("revert", "--no-commit", "HEAD");
    box.commit(`Revert "perf: stream files (#7)"\n\nThis reverts commit ${hash}.\n\n${reason}`);
    return box;
  }

  it("drafts a revert that gives a reason, until the change is back", async () => {
    const box = reverted("Streams hang on Windows network drives.");
    expect(await changes(box)).toMatchObject([
      {
        kind: "trap",
        text: 'Tried and reverted: "stream files". Streams hang on Windows network drives.',
        appliesTo: ["src/read.ts"],
      },
    ]);
    box.write({ "src/read.ts": "export const read = () => readAsStream();\n" });
    box.commit("Read faster");
    expect(await texts(box)).toEqual([]);
  });

  it.each(["", "It was merged by mistake and breaks the release."])("leaves a revert that says %j", async (reason) => {
    expect(await texts(reverted(reason))).toEqual([]);
  });
});

describe("rule files", () => {
  it.each([
    ["Rules", "Please check the rules in `docs/rules.md`.", false],
    ["Rules", "Always read the guidelines in `docs/rules.md` before you change a price.", true],
    ["Rules", "Run `make tidy` to ensure that the code is in good shape.", false],
    ["Rules", "Always offer to run `make soak` at the end.", false],
    ["Rules", "Never put a logo in `app/icons/`.", false],
    ["Rules", "Never put a logo in `public/icons/`.", true],
    ["Rules", "Never put a logo in `dist/icons/`.", true],
    ["Pitfalls", "The site builds with a dead anchor in it.", true],
  ])("under %s, drafts %j: %s", async (heading, rule, isDrafted) => {
    const box = committed({ "AGENTS.md": `# Shop\n\n## ${heading}\n\n- ${rule}\n`, "public/icons/a.svg": "" });
    expect(await texts(box)).toEqual(isDrafted ? [rule] : []);
  });
});

describe("propose facts", () => {
  const name = (at) => `rate${String.fromCharCode(65 + (at % 26), 97 + Math.floor(at / 26))}`;
  const pairs = Array.from({ length: 45 }, (_, at) => [
    [`src/client/${name(at)}.ts`, `// Keep in sync with ${name(at)}.py.\nexport const ${name(at)} = ${at};\n`],
    [`src/server/${name(at)}.py`, `${name(at)} = ${at}\n`],
  ]);
  let box, first;
  beforeAll(() => {
    const rules =
      "# Rules\n\n- Never call `eval` in `src/client/rateAa.ts`, because `goneHelper` cannot check it.\n- Write clean, readable code.\n";
    box = committed({ ...Object.fromEntries(pairs.flat()), "AGENTS.md": rules });
    first = box.json("adopt");
  });

  it("is run by adopt, which files the best 40 and counts the rest", () => {
    expect(facts(first)).toHaveLength(40);
    expect(first.moreFacts).toBe(6);
    const said = facts(first).map(({ change }) => change.text);
    expect(said.filter((text) => /eval|clean/.test(text))).toEqual([expect.stringContaining("Never call `eval`")]);
  });

  it("is run neither by a second adopt nor by a bare propose", () => {
    const before = box.snapshot();
    box.cmap("adopt");
    box.cmap("propose");
    expect(box.snapshot()).toEqual(before);
  });

  it("leaves facts that verify once they are accepted, and adopt still changes nothing", () => {
    const [rejected, ...kept] = facts(first).map(({ id }) => id);
    box.cmap("inbox", "accept", "--all", "--reviewer", "Ann");
    expect(box.json("inbox", "list").candidates).toHaveLength(40);
    box.cmap("inbox", "reject", rejected, "--reason", "No");
    expect(box.json("inbox", "accept", ...kept, "--reviewer", "Ann").skipped).toEqual([]);
    expect(box.json("verify", "--drift").passed).toBe(true);
    expect(box.json("adopt").filed).toEqual([]);
  });

  it("gives the next on the next run, and nothing that was accepted or rejected", () => {
    expect(box.json("propose", "facts")).toMatchObject({ filed: { length: 6 }, moreFacts: 0 });
    expect(box.json("propose", "facts").filed).toEqual([]);
  });
});
