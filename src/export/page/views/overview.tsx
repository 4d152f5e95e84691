import type { JSX } from "preact";
import { addressOf } from "../../address.js";
import type { OpenCheckpoint } from "../../view/model.js";
import { data, decisions, factsByModule, projectName, proposed, reviewedArrows, t } from "../data.js";
import { Thumbnail } from "../graph/graph.js";
import { Block, definition, ProposedLegend, Prose } from "../parts.js";
import { DecisionLinks } from "./decisions.js";
import { Facts } from "./facts.js";
import { Attention, Coverage, DriftUnchecked, Evidence, FreshnessSummary, Ranking } from "./health.js";
import { Memories } from "./memories.js";
import { NoModules } from "./module-list.js";

function Checkpoint({ checkpoint: { name, branch, updatedAt, fields } }: { checkpoint: OpenCheckpoint }): JSX.Element {
  const origin = [name ?? branch, updatedAt?.slice(0, 10)].filter(Boolean).join(" · ");
  return (
    <Block class="card" title={t.checkpoint} aside={<span class="soft small">{origin}</span>}>
      <dl class="fields">
        {fields.map(({ field, body }) => definition(t.checkpointFields[field], <Prose body={body} />))}
      </dl>
    </Block>
  );
}

function Figures(): JSX.Element {
  const { context } = data;
  const figures = [
    { label: t.modules, value: context.modules.length, href: addressOf("modules") },
    { label: t.relations, value: reviewedArrows.length, href: addressOf("map") },
    { label: t.facts, value: data.facts.length, href: addressOf("modules") },
    { label: t.decisions, value: decisions.filter(({ active }) => active).length, href: addressOf("decisions") },
  ];
  return (
    <ul class="figures">
      {figures.map(({ label, value, href }) => (
        <li key={label}>
          <a href={href}>
            <strong>{value}</strong> {label}
          </a>
        </li>
      ))}
    </ul>
  );
}

export function Overview(): JSX.Element {
  const recent = decisions.filter(({ active }) => active).slice(0, 5);
  return (
    <div class="sheet">
      <div class="hero">
        <div>
          <h1>{projectName}</h1>
          {data.purpose.length > 0 ? <Prose body={data.purpose} /> : <p class="soft">{t.noPurpose}</p>}
        </div>
        <Figures />
      </div>
      <div class="columns">
        <div class="stack">
          <Block class="card" title={t.map} aside={<a href={addressOf("map")}>{t.openMap} →</a>}>
            {data.picture.nodes.length > 0 ? <Thumbnail /> : <NoModules />}
            {proposed.size > 0 && <ProposedLegend />}
            {data.freshness && <FreshnessSummary />}
          </Block>
          <Facts facts={factsByModule.get("")} />
          <Block class="card" title={t.recentDecisions}>
            {recent.length > 0 ? <DecisionLinks decisions={recent} /> : <p class="soft">{t.noDecisions}</p>}
          </Block>
        </div>
        <div class="stack">
          {data.checkpoints.map((checkpoint) => (
            <Checkpoint key={checkpoint.path} checkpoint={checkpoint} />
          ))}
          <Attention />
          <DriftUnchecked />
          <Memories />
          <Coverage />
          <Ranking of="mostActive" class="card" most={5} />
          <Ranking of="mostUsed" class="card" most={5} />
          {data.checkpoints.length === 0 && (
            <Block class="card" title={t.checkpoint}>
              <p class="soft">{t.noCheckpoint}</p>
            </Block>
          )}
          <Evidence entries={data.evidence} />
        </div>
      </div>
    </div>
  );
}
