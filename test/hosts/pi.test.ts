import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { CHECKOUT, Sandbox } from "../support/sandbox.js";
import { binFolder, hasPeers, PEERS, wiredShop } from "./support.js";

const NAMES = ["map", "search", "outline", "expand", "path", "brief", "remember"];
const peer = (file: string) => import(pathToFileURL(`${PEERS}/node_modules/@earendil-works/${file}`).href);

describe.runIf(hasPeers())("the extension, in Pi's own loader", () => {
  const box = wiredShop({
    "docs/api.md": "# API\n\n## Invoices\n\nText.\n",
    "src/billing/http.ts": 'import { Hono } from "hono";\nconst app = new Hono();\napp.get("/v1/invoices", () => 1);\n',
  });
  let call: (name: string, input: object, cwd?: string) => Promise<string>;
  const items = async (...args: Parameters<typeof call>) => JSON.parse(await call(...args));

  async function load(packages: string[]) {
    const { discoverAndLoadExtensions } = await peer("pi-coding-agent/dist/index.js");
    const { extensions, errors } = await discoverAndLoadExtensions(packages, box.root, new Sandbox().root);
    expect(errors).toEqual([]);
    return extensions[0].tools;
  }

  beforeAll(async () => {
    vi.stubEnv("PI_OFFLINE", "1");
    const tools = await load([CHECKOUT]);
    expect([...tools.keys()]).toEqual(NAMES);
    const { validateToolArguments } = await peer("pi-ai/dist/utils/validation.js");
    call = async (name, input, cwd = box.root) => {
      const { definition } = tools.get(name);
      const checked = validateToolArguments(definition, { name, arguments: input });
      return (await definition.execute("1", checked, undefined, undefined, { cwd })).content[0].text;
    };
  });

  test("map lists files, or folders where there are too many", async () => {
    expect(await items("map", { path: "@src/db" })).toMatchObject([
      { kind: "stats", files: 2 },
      { kind: "file", path: "src/db/index.ts" },
      { kind: "file", path: "src/db/pool.ts", exports: ["connect"] },
    ]);
    const large = new Sandbox(
      Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`d${at % 2}/${"n".repeat(99)}${at}`, ""])),
    );
    expect(await items("map", {}, large.root)).toMatchObject([
      { kind: "stats", files: 400 },
      { kind: "notice", code: "map_output_optimized" },
      { kind: "directory", path: "d0", files: 200 },
      { kind: "directory", path: "d1" },
    ]);
  });

  test.each([
    ["search", { query: "connect" }],
    ["outline", { file: "src/db/pool.ts" }],
    ["expand", { symbol: "connect" }],
    ["path", { from: "invoice", to: "connect" }],
    ["brief", { task: "fix the login" }],
  ])("%s gives a warning as an item", async (name, input) => {
    box.write({ ".context/modules/broken.md": "---\npaths: [src\n---\n" });
    const found = await items(name, input).finally(() => box.remove(".context/modules/broken.md"));
    expect(found.filter(({ kind }: { kind: string }) => kind === "warning")).toEqual([
      { kind: "warning", message: expect.stringMatching(/^Skipped \.context\/modules\/broken\.md:/) },
    ]);
  });

  test("search finds symbols, endpoints and headings, with paths from Pi's folder", async () => {
    expect((await items("search", { query: "INVOICE" })).map(({ kind }: { kind: string }) => kind)).toEqual([
      "symbol",
      "endpoint",
      "doc_section",
    ]);
    expect(await items("search", { query: "connect|refresh", path: "db", exact: true }, box.path("src"))).toEqual([
      {
        kind: "symbol",
        name: "connect",
        symbolType: "function",
        path: "db/pool.ts",
        lines: [1, 3],
        exported: true,
        module: "db",
      },
    ]);
    expect(await call("search", { query: "conn", exact: true })).toBe("[]");
  });

  test("outline, expand and path", async () => {
    expect(await items("outline", { file: "@src/billing/invoice.ts" })).toMatchObject([
      { kind: "file" },
      { name: "invoice", lines: [2, 4] },
    ]);
    expect((await items("outline", { file: "docs/api.md" }))[2]).toMatchObject({
      kind: "doc_section",
      name: "Invoices",
    });
    expect(await items("expand", { symbol: "refresh" })).toMatchObject([
      { kind: "definition", path: "src/auth/session.ts", signature: "()" },
      { kind: "caller", name: "invoice", line: 3 },
      { kind: "callee", name: "connect" },
      { kind: "test", path: "src/auth/session.test.ts", callLine: 2 },
    ]);
    expect(await items("path", { from: "invoice", to: "connect" })).toMatchObject([
      { kind: "call_path", steps: [{ name: "invoice" }, { name: "refresh" }, { name: "connect" }] },
    ]);
    expect(await call("path", { from: "connect", to: "invoice" })).toBe("[]");
  });

  test("a failure is an error, in plain text", async () => {
    await expect(call("expand", { symbol: "nope" })).rejects.toThrow(/^No exact symbol found: nope$/);
    await expect(call("map", { path: "../.." })).rejects.toThrow(/outside the project/);
    await expect(call("outline", { file: "nope.ts" })).rejects.toThrow(/^The project has no file/);
  });

  test("brief reads the memory, and remember only proposes", async () => {
    expect(
      await items("remember", { text: "Tax comes last", kind: "trap", file: "src/billing/invoice.ts" }),
    ).toMatchObject([{ filed: true }]);
    const [{ text }] = await items("brief", { task: "fix the refund" });
    expect([text.includes("whole cents"), text.includes("Tax comes last")]).toEqual([true, false]);
  });

  test("the loader that install writes finds cmap on the PATH, and is harmless without it", async () => {
    box.cmap("install", "--host", "pi");
    vi.stubEnv("PATH", binFolder("real"));
    expect([...(await load([])).keys()]).toEqual(NAMES);
    vi.stubEnv("PATH", binFolder("none"));
    expect((await load([])).size).toBe(0);
    vi.unstubAllEnvs();
  });
});
