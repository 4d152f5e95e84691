// The facts on a file that the search box names.
import type { JSX } from "preact";
import { quote } from "shell-quote";
import type { FactScope } from "../../../context/model.js";
import { buildOwnership, covers } from "../../../graph/ownership.js";
import { namedFiles } from "../../../graph/rank-owners.js";
import { completePaths, pathsIn } from "../../../graph/rank-paths.js";
import { unique } from "../../../platform/order.js";
import { data, decisions, t } from "../data.js";
import { Block, Command } from "../parts.js";
import { DecisionLinks } from "./decisions.js";
import { Facts } from "./facts.js";

const MOST_FILES = 3;

const SCOPED_PATHS = unique([...data.facts, ...decisions].flatMap(({ appliesTo }) => appliesTo));
const ownership = buildOwnership(data.context.modules);

function filesIn(task: string): string[] {
  const typed = pathsIn(task);
  const known = [...namedFiles(data.index, task).map(({ path }) => path), ...completePaths(typed, SCOPED_PATHS)];
  // Such as `seed.sql`, where no module owns it and a fact applies to every `.sql` file.
  const covered = typed.filter((path) => SCOPED_PATHS.some((pattern) => covers(pattern, path)));
  return unique(known.length > 0 ? known : covered).slice(0, MOST_FILES);
}

function FactsOn({ file }: { file: string }): JSX.Element {
  const owners = ownership.ownersOf(file);
  const holds = ({ appliesTo }: FactScope, isGeneral: boolean): boolean =>
    appliesTo.length > 0 ? appliesTo.some((pattern) => covers(pattern, file)) : isGeneral;
  const facts = data.facts
    .filter((fact) => holds(fact, fact.module === undefined || owners.includes(fact.module)))
    .sort((a, b) => Math.sign(b.appliesTo.length) - Math.sign(a.appliesTo.length));
  const bearing = decisions.filter(
    (one) => one.active && holds(one, one.wholeProject || one.modules.some((id) => owners.includes(id))),
  );
  return (
    <Block class="block file-facts" title={t.factsOn(file)}>
      {facts.length + bearing.length === 0 && <p class="soft">{t.noFacts}</p>}
      <Facts facts={facts} />
      <DecisionLinks decisions={bearing} />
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
