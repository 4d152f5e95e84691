// How the memory is doing: what needs attention, coverage, freshness and evidence.
import type { JSX } from "preact";
import { addressOf } from "../../address.js";
import type { EvidenceEntry, Freshness, PageFinding } from "../../view/model.js";
import { candidates, data, docs, reviewedArrows, t } from "../data.js";
import { neighboursOf } from "../graph/reach.js";
import { Block, Meter, moduleItems, ModuleLink, ShortList, Unreviewed, WithCodeSpans } from "../parts.js";
import { placeText } from "./facts.js";

const GRADES = Object.keys(t.grades) as Freshness["grade"][];

export function FreshnessSummary(): JSX.Element {
  const items = GRADES.map((grade) => {
    const count = data.freshness?.filter((one) => one.grade === grade).length;
    return count ? (
      <li key={grade} class={`badge grade-${grade}`} title={t.gradeHelp[grade]}>
        {t.grades[grade]} {count}
      </li>
    ) : null;
  });
  return <ul class="grades">{items}</ul>;
}

function findingItems(some: PageFinding[]): JSX.Element[] {
  return some.map(({ level, message, path, line, module, fix, factText, source }, at) => (
    <li key={at} class={level}>
      {module && docs.has(module) && (
        <>
          <ModuleLink id={module} />:{" "}
        </>
      )}
      <WithCodeSpans text={message} />
      {factText && (
        <blockquote class="small">
          <WithCodeSpans text={factText} />
        </blockquote>
      )}
      <p class="paths">
        {placeText({ path, line })}
        {source && ` · ${t.inCode} ${placeText(source)}`}
      </p>
      {fix && (
        <p class="soft small">
          <WithCodeSpans text={fix} />
        </p>
      )}
    </li>
  ));
}

function concerns(): JSX.Element[] {
  const drifted = data.freshness?.filter(({ grade }) => grade === "touched") ?? [];
  const purposeless = data.pages.filter(({ id, summary }) => !summary && !docs.get(id)?.contextOnly).length;
  const at = (wanted: PageFinding["level"]): JSX.Element[] =>
    findingItems(data.findings.filter(({ level }) => level === wanted));
  const summaries = [
    drifted.length > 0 && (
      <li key="drifted" class="grade-touched">
        {t.touched(drifted.length)}
        <ShortList class="pills" most={6} items={moduleItems(drifted.map(({ module }) => module))} />
      </li>
    ),
    candidates.length > 0 && (
      <li key="waiting" class="proposed">
        <a href={addressOf("inbox")}>{t.waiting(candidates.length)}</a>
      </li>
    ),
    purposeless > 0 && (
      <li key="purposeless">
        <a href={addressOf("modules")}>{t.purposeless(purposeless)}</a>
      </li>
    ),
  ];
  return [...at("error"), ...summaries.filter((item) => item !== false), ...at("warning")];
}

/** Without it, a page that did not look would read as one that found nothing. */
export function DriftUnchecked(): JSX.Element | null {
  if (data.freshness) return null;
  return (
    <p class="notice">
      <WithCodeSpans text={t.driftUnchecked} />
    </p>
  );
}

export function Attention({ items = concerns(), most = 5 }): JSX.Element {
  return (
    <Block class="card" title={t.attention}>
      {items.length > 0 ? (
        <ShortList items={items} most={most} class="rows concerns" />
      ) : (
        <p class="soft">{t.allWell}</p>
      )}
    </Block>
  );
}

/** What is wrong with one module's doc, to be seen before the doc is believed. */
export function Doubts({ id }: { id: string }): JSX.Element | null {
  const own = data.findings.filter(({ module, path }) => module === id || path === docs.get(id)?.docPath);
  const items = findingItems(own.map((finding) => ({ ...finding, module: undefined })));
  return items.length > 0 ? <Attention items={items} most={3} /> : null;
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
      <ShortList items={items} most={4} />
    </Unreviewed>
  );
}

// Where a newcomer should look first.

const RANKINGS = {
  mostUsed: data.pages.map(({ id }) => ({ id, value: neighboursOf(id, reviewedArrows, "from").length })),
  mostActive: data.context.modules.map(({ id, activity = 0 }) => ({ id, value: Math.round(activity) })),
};

export function Ranking(props: { of: keyof typeof RANKINGS; most: number; class?: string }): JSX.Element | null {
  const { of, most, class: kind } = props;
  const leaders = RANKINGS[of].filter(({ value }) => value > 0).sort((a, b) => b.value - a.value);
  const [first] = leaders;
  if (!first) return null;
  return (
    <Block title={t[of]} class={kind}>
      <ul class="bars">
        {leaders.slice(0, most).map(({ id, value }) => (
          <li key={id}>
            <ModuleLink id={id} view="map" />
            <Meter share={value / first.value} />
            <span class="count">{of === "mostActive" ? `${value}%` : value}</span>
          </li>
        ))}
      </ul>
    </Block>
  );
}
