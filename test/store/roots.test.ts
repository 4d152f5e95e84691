// Several memories are open at once in a server, so what a process keeps for one must not cost another its own.
import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { loadRouter } from "../../src/briefing/router.js";
import { readStore } from "../../src/context/read.js";
import { loadIndex } from "../../src/evidence/index/load.js";
import { readCorpus } from "../../src/evidence/keywords/corpus.js";
import { asOnlyWriter } from "../../src/platform/journal.js";
import { Sandbox } from "../support/sandbox.js";
import { moduleDoc } from "../support/shop.js";

const DOC = ".context/modules/main.md";
const docOf = (alias: string) => moduleDoc("main", `paths: [src]\naliases: [${alias}]`, "");
const memory = (word: string) => new Sandbox({ [DOC]: docOf(word), "src/a.ts": `export const ${word} = 1;` });

async function kept({ root, project }: Sandbox, word: string) {
  const store = await readStore(root);
  const drafted = await readStore(root, new Map([[DOC, docOf(`new-${word}`)]]));
  return {
    store,
    draftedAliases: drafted.context.modules[0].aliases,
    router: await loadRouter(project),
    index: await loadIndex(root),
    corpus: readCorpus(root, store.context.modules),
  };
}

it("two roots that take turns each keep what was read for them", async () => {
  const [one, other] = [memory("walrus"), memory("penguin")];
  // Lets the stamps settle.
  await setTimeout(50);
  const first = [await kept(one, "walrus"), await kept(other, "penguin")];
  const again = [await kept(one, "walrus"), await kept(other, "penguin")];
  for (const [at, word] of ["walrus", "penguin"].entries()) {
    for (const [name, value] of Object.entries(first[at])) expect(again[at][name], name).toBe(value);
    expect(again[at].draftedAliases).toEqual([`new-${word}`]);
    expect(again[at].index.files.get("src/a.ts").declarations).toMatchObject([{ name: word }]);
  }
});

it("a writer does not wait for its own journal after another root was written", async () => {
  const [one, other] = [memory("walrus"), memory("penguin")];
  const aliases = await asOnlyWriter(one.root, async () => {
    await asOnlyWriter(other.root, () => undefined);
    one.write({ ".context/generated/writer/staged/journal.json": "[]" });
    return (await readStore(one.root)).context.modules[0].aliases;
  });
  expect(aliases).toEqual(["walrus"]);
});
