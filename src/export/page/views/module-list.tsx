import type { JSX } from "preact";
import { compareText } from "../../../platform/order.js";
import { addressOf } from "../../address.js";
import { data, docs, factsByModule, proposed, reviewedArrows, t } from "../data.js";
import { neighboursOf } from "../graph/reach.js";
import { useKept } from "../kept.js";
import { Grade, ModuleLink, Unreviewed, WithCodeSpans } from "../parts.js";

const COLUMNS = { files: t.sourceFiles, reaches: t.reaches, reachedBy: t.reachedBy, facts: t.facts };
type Column = keyof typeof COLUMNS;
const COLUMN_NAMES = Object.keys(COLUMNS) as Column[];

const ROWS = data.pages.map(({ id, summary, files }) => {
  const paths = docs.get(id)?.paths ?? [];
  const [reaches = 0, reachedBy = 0] = (["to", "from"] as const).map(
    (end) => neighboursOf(id, reviewedArrows, end).length,
  );
  return { id, summary, paths, files, reaches, reachedBy, facts: factsByModule.get(id)?.length ?? 0 };
});

export function NoModules(): JSX.Element {
  return (
    <p class="soft">
      <WithCodeSpans text={t.noModules} />
    </p>
  );
}

function ProposedModules(): JSX.Element {
  return (
    <Unreviewed title={t.proposedModules}>
      <ul class="rows">
        {[...proposed.values()].map(({ id, paths, purpose }) => (
          <li key={id}>
            <ModuleLink id={id} /> <span class="paths">{paths.join(", ")}</span>
            <p class="soft small">{purpose}</p>
          </li>
        ))}
      </ul>
      <a href={addressOf("inbox")}>{t.reviewThem}</a>
    </Unreviewed>
  );
}

function ModuleTable(): JSX.Element {
  const [order, setOrder] = useKept<Column | undefined>("module order", undefined);
  const rows = ROWS.toSorted((a, b) => (order ? b[order] - a[order] : 0) || compareText(a.id, b.id));
  return (
    <div class="card flush">
      <table class="list">
        <thead>
          <tr>
            <th aria-sort={order ? undefined : "ascending"}>
              <button type="button" onClick={() => setOrder(undefined)}>
                {t.module}
              </button>
            </th>
            <th>{t.kinds.purpose}</th>
            {COLUMN_NAMES.map((column) => (
              <th key={column} class="number" aria-sort={order === column ? "descending" : undefined}>
                <button type="button" onClick={() => setOrder(column)}>
                  {COLUMNS[column]}
                </button>
              </th>
            ))}
            {data.freshness && <th>{t.freshness}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              <th scope="row">
                <ModuleLink id={row.id} />
              </th>
              <td>
                {row.summary ? <p class="clamp">{row.summary}</p> : <p class="paths clamp">{row.paths.join(", ")}</p>}
              </td>
              {COLUMN_NAMES.map((column) => (
                <td key={column} class="number">
                  {row[column] || <span class="soft">–</span>}
                </td>
              ))}
              {data.freshness && (
                <td>
                  <Grade id={row.id} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ModuleList(): JSX.Element {
  return (
    <div class="sheet stack">
      <h1>{ROWS.length > 0 ? t.moduleCount(ROWS.length) : t.modules}</h1>
      {ROWS.length > 0 ? <ModuleTable /> : proposed.size === 0 && <NoModules />}
      {proposed.size > 0 && <ProposedModules />}
    </div>
  );
}
