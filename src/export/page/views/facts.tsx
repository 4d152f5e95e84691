// Constraints and traps, each with where it applies, where it came from, and what the code has done to it.
import type { JSX } from "preact";
import type { FactScope } from "../../../context/model.js";
import type { Doubt } from "../../../drift/model.js";
import { isGlob } from "../../../graph/ownership.js";
import { groupBy } from "../../../platform/order.js";
import { addressOf } from "../../address.js";
import type { PageFact } from "../../view/model.js";
import { doubtsOn, t } from "../data.js";
import { definition, Prose, ShortList, WithCodeSpans } from "../parts.js";
import { Origin } from "./memories.js";

const MOST_FACTS = 12;
const MOST_OF_OTHERS = 3;

export function Scope({ of }: { of: Partial<FactScope> }): JSX.Element {
  const { appliesTo = [], symbols = [], when, source } = of;
  const paths = appliesTo.map((path) => (
    <code key={path}>{isGlob(path) ? path : <a href={addressOf("search", path)}>{path}</a>}</code>
  ));
  const names = symbols.map((name) => <code key={name}>{name}</code>);
  return (
    <dl class="scope">
      {paths.length > 0 && definition(t.appliesTo, paths)}
      {names.length > 0 && definition(t.symbols, names)}
      {when && definition(t.when, when)}
      {source && definition(t.source, <WithCodeSpans text={source} />)}
    </dl>
  );
}

export function placeText({ path, line }: { path?: string; line?: number }): string {
  return [path, line].filter(Boolean).join(":");
}

/** Why a fact or decision may no longer hold. */
export function DoubtMarks({ doubts }: { doubts: Doubt[] }): JSX.Element {
  const marks = doubts.map(({ grade, unchecked, reason, source }, at) => (
    <p key={at} class={`doubt small grade-${grade}`}>
      <span class={`badge grade-${grade}`}>{unchecked ? t.unchecked : t.grades[grade]}</span>{" "}
      <WithCodeSpans text={reason} /> <span class="paths">{placeText(source)}</span>
    </p>
  ));
  return <>{marks}</>;
}

function factItem(fact: PageFact): JSX.Element {
  const doubts = doubtsOn(fact);
  return (
    <li key={[fact.path, fact.line, fact.id, fact.within].join()} class={`fact ${doubts[0]?.grade ?? ""}`}>
      <DoubtMarks doubts={doubts} />
      <Prose body={fact.body} />
      <Scope of={fact} />
      <Origin of={fact} />
    </li>
  );
}

/** A box for each kind. Facts in doubt come first, so that a long list cannot hide one. */
export function Facts({ facts = [], owner }: { facts?: PageFact[]; owner?: string }): JSX.Element {
  const byKind = groupBy(
    facts.toSorted((a, b) => doubtsOn(b).length - doubtsOn(a).length),
    ({ kind }) => kind,
  );
  const boxes = (["constraint", "trap"] as const).map((kind) => {
    const items = byKind.get(kind)?.map(factItem);
    return (
      items && (
        <section key={kind} class={`doc-section ${kind}`}>
          <h2>{[t.kinds[kind], owner].filter(Boolean).join(" · ")}</h2>
          <ShortList items={items} most={owner ? MOST_OF_OTHERS : MOST_FACTS} />
        </section>
      )
    );
  });
  return <>{boxes}</>;
}
