// `verify --drift` after a one-file edit against a cold code index, and what review records add to a warm brief.
import fs from "node:fs";
import { adoptWithFacts, Clone, forEachRepository, symbolsIn } from "./drift-support.mjs";
import { CLI, median, ratiosToNode, timeOnce } from "./ratio.mjs";

const RUNS = 7;

await forEachRepository("node bench/drift-speed.mjs REPOSITORY...", async (clone) => {
  const facts = await adoptWithFacts(clone);
  clone.commit();
  const bare = new Clone(clone.root);
  const cmap = ({ root }, ...args) => ({ command: [process.execPath, CLI, ...args], cwd: root });
  try {
    fs.rmSync(`${bare.root}/.context/reviews`, { recursive: true });
    clone.cmap("verify", "--drift");
    // Each edit is to the body of a symbol that a fact names, in another file, so every run has a finding to explain.
    const edits = facts
      .filter(({ kind }) => kind === "symbol")
      .flatMap(({ file, name }) => {
        const body = symbolsIn(file, clone.read(file)).get(name).at(-1);
        const at = body.getText().indexOf("return ");
        return at < 0 ? [] : [{ file, at: body.getStart() + at + "return ".length }];
      });
    const rounds = edits.slice(0, RUNS).map(({ file, at }) => {
      fs.rmSync(`${bare.root}/.context/cache`, { recursive: true, force: true });
      const cold = timeOnce(cmap(bare, "code", "status"));
      clone.edit(file, (text) => `${text.slice(0, at)}0, ${text.slice(at)}`);
      const edited = timeOnce(cmap(clone, "verify", "--drift"));
      clone.git("checkout", "-q", file);
      clone.cmap("verify", "--drift");
      return { cold, edited, ratio: edited / cold };
    });
    const middle = (key) => Number(median(rounds.map((round) => round[key])).toFixed(2));
    const brief = ["brief", facts.find(({ kind }) => kind === "symbol").file, "--no-evidence"];
    return {
      coldIndexMs: middle("cold"),
      driftAfterEditMs: middle("edited"),
      ratio: middle("ratio"),
      warm: ratiosToNode(
        { "brief, no records": cmap(bare, ...brief), "brief, all reviewed": cmap(clone, ...brief) },
        15,
      ),
    };
  } finally {
    bare.discard();
  }
});
