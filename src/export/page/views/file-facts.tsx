// The facts on a file that the search box names, chosen by the selector that `cmap why` uses.
import type { JSX } from "preact";
import { quote } from "shell-quote";
import { FactIndex, PROJECT, PROJECT_DECISIONS } from "../../../briefing/facts/fact-index.js";
import { filesNamedIn, focusOnFiles } from "../../../briefing/facts/focus.js";
import type { ListedFact } from "../../../briefing/facts/model.js";
import { selectFacts } from "../../../briefing/facts/select.js";
import type { Foreign, Place } from "../../../context/model.js";
import { buildOwnership, covers } from "../../../graph/ownership.js";
import { pathsIn } from "../../../graph/rank-paths.js";
import { unique } from "../../../platform/order.js";
import { data, decisions, facts, t } from "../data.js";
import { Block, Command } from "../parts.js";
import { DecisionLinks } from "./decisions.js";
import { Facts } from "./facts.js";
import { DriftUnchecked } from "./health.js";

const MOST_FILES = 3;

const index = new FactIndex(data.factIndex.header, (at) => data.factIndex.parts[at]);
const ownership = buildOwnership(data.context.modules);

const keyOf = ({ path, line, id, within }: Place & Foreign & { id: string }): string => [path, line, id, within].join();
const factsByKey = new Map(facts.map((fact) => [keyOf(fact), fact]));
const decisionsByKey = new Map(decisions.map((decision) => [keyOf(decision), decision]));

function filesIn(task: string): string[] {
  const named = filesNamedIn(data.context, index, task);
  // Such as `seed.sql`, where no module owns it and a fact applies to every `.sql` file.
  const covered = pathsIn(task).filter((path) => index.header.globs.some((glob) => covers(glob, path)));
  return (named.length > 0 ? named : covered).slice(0, MOST_FILES);
}

function Listed({ listed }: { listed: ListedFact[] }): JSX.Element {
  // A forbidden dependency is listed as a constraint, though no doc words it as one.
  const stated = listed.flatMap(({ kind, text, ...fact }) =>
    kind === "decision" ? [] : (factsByKey.get(keyOf(fact)) ?? { ...fact, kind, body: [text] }),
  );
  return (
    <>
      <Facts facts={stated} />
      <DecisionLinks decisions={listed.flatMap((one) => decisionsByKey.get(keyOf(one)) ?? [])} />
    </>
  );
}

function FactsOn({ file }: { file: string }): JSX.Element {
  const owners = ownership.ownersOf(file);
  const selected = selectFacts(index, focusOnFiles(data.context, [{ path: file, owners }])).map(({ fact }) => fact);
  // The page holds no code, so it cannot tell which symbols the file declares.
  const onSymbols = unique([...owners, PROJECT, PROJECT_DECISIONS].flatMap((home) => index.find("scoped", home)))
    .map(index.fact)
    .filter(({ appliesTo }) => appliesTo.length === 0);
  return (
    <Block class="block file-facts" title={t.factsOn(file)}>
      {selected.length + onSymbols.length === 0 && <p class="soft">{t.noFacts}</p>}
      <Listed listed={selected} />
      {onSymbols.length > 0 && <p class="soft small">{t.ifDeclared}</p>}
      <Listed listed={onSymbols} />
      <DriftUnchecked />
      <p class="soft small">{t.whyHelp}</p>
      <Command text={quote(["cmap", "why", file.startsWith("-") ? `./${file}` : file])} />
    </Block>
  );
}

export function FileFacts({ task }: { task: string }): JSX.Element {
  return (
    <>
      {filesIn(task).map((file) => (
        <FactsOn key={file} file={file} />
      ))}
    </>
  );
}
