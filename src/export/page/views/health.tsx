// How the memory is doing: what needs attention, coverage, freshness and evidence.
import type { JSX } from "preact";
import { addressOf } from "../../address.js";
import type { EvidenceEntry, Freshness } from "../../view/model.js";
import { candidates, data, t } from "../facts.js";
import { Block, Few, Meter, ModuleLink, Unreviewed } from "../parts.js";

const GRADES = Object.keys(t.grades) as Freshness["grade"][];

export function FreshnessSummary(): JSX.Element {
  const counts = GRADES.map((grade) => ({ grade, count: data.freshness?.filter((one) => one.grade === grade).length }));
  return (
    <ul class="grades">
      {counts.map(({ grade, count }) => (
        <li key={grade} class={`badge grade-${grade}`}>
          {t.grades[grade]} {count}
        </li>
      ))}
    </ul>
  );
}

function concerns(): JSX.Element[] {
  const drifted = data.freshness?.filter(({ grade }) => grade === "stale" || grade === "aging") ?? [];
  const purposeless = data.pages.filter(({ summary }) => !summary).length;
  const [errors = [], warnings = []] = (["error", "warning"] as const).map((wanted) =>
    data.findings
      .filter(({ level }) => level === wanted)
      .map(({ level, message, path, line, fix }, at) => (
        <li key={`${level}${at}`} class={`level-${level}`}>
          {message}
          <p class="paths">{[path, line].filter(Boolean).join(":")}</p>
          <p class="soft small">{fix}</p>
        </li>
      )),
  );
  const summaries = [
    drifted.length > 0 && (
      <li key="drifted" class="level-warning">
        {t.drifted(drifted.length)}
        <Few
          class="pills"
          most={6}
          items={drifted.map(({ module }) => (
            <li key={module}>
              <ModuleLink id={module} />
            </li>
          ))}
        />
      </li>
    ),
    candidates.length > 0 && (
      <li key="waiting" class="level-proposed">
        <a href={addressOf("inbox")}>{t.waiting(candidates.length)}</a>
      </li>
    ),
    purposeless > 0 && (
      <li key="purposeless">
        <a href={addressOf("modules")}>{t.purposeless(purposeless)}</a>
      </li>
    ),
  ];
  return [...errors, ...summaries.filter((item) => item !== false), ...warnings];
}

export function Attention(): JSX.Element {
  const items = concerns();
  return (
    <Block class="card" title={t.attention}>
      {items.length > 0 ? <Few items={items} most={4} class="rows concerns" /> : <p class="soft">{t.allWell}</p>}
    </Block>
  );
}

export function Coverage(): JSX.Element {
  const { files, owned, percent, gaps } = data.coverage;
  return (
    <Block class="card coverage" title={t.coverage} aside={files > 0 && <strong>{percent}%</strong>}>
      {files > 0 && <Meter share={percent / 100} />}
      <p class="soft">{files > 0 ? t.covered(owned, files) : t.noSources}</p>
      {gaps.length > 0 && <h3>{t.unowned}</h3>}
      <ul class="gaps paths">
        {gaps.map(({ folder, files: count }) => (
          <li key={folder}>
            <span>{folder}/</span> <span>{count}</span>
          </li>
        ))}
      </ul>
    </Block>
  );
}

export function Evidence({ entries = [] }: { entries?: EvidenceEntry[] }): JSX.Element | null {
  if (entries.length === 0) return null;
  const items = entries.map(({ module, date, summary, cites }, at) => (
    <li key={at}>
      {summary}
      <p class="paths">{[date, module, ...cites].filter(Boolean).join(" · ")}</p>
    </li>
  ));
  return (
    <Unreviewed title={t.generatedEvidence}>
      <Few items={items} most={4} />
    </Unreviewed>
  );
}
