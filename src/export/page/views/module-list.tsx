import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { compareText } from "../../../platform/order.js";
import { data, docs, reviewedArrows, t } from "../data.js";
import { neighboursOf } from "../graph/reach.js";
import { Grade, ModuleLink } from "../parts.js";

const COLUMNS = { files: t.sourceFiles, reaches: t.reaches, reachedBy: t.reachedBy, facts: t.facts };
type Column = keyof typeof COLUMNS;
const COLUMN_NAMES = Object.keys(COLUMNS) as Column[];

const ROWS = data.pages.map(({ id, summary, files }) => {
  const { paths = [], constraints = [], traps = [] } = docs.get(id) ?? {};
  const [reaches = 0, reachedBy = 0] = (["to", "from"] as const).map(
    (end) => neighboursOf(id, reviewedArrows, end).length,
  );
  return { id, summary, paths, files, reaches, reachedBy, facts: constraints.length + traps.length };
});

export function ModuleList(): JSX.Element {
  const [order, setOrder] = useState<Column>();
  const rows = ROWS.toSorted((a, b) => (order ? b[order] - a[order] : 0) || compareText(a.id, b.id));
  return (
    <div class="sheet stack">
      <h1>{t.moduleCount(ROWS.length)}</h1>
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
    </div>
  );
}
