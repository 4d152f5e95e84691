import { CONTEXT, PATHS } from "../../context/layout.js";
import { parseFile } from "../../context/parse/file.js";
import { git } from "../../platform/git.js";
import { isWithin } from "../../platform/paths.js";
import { badEncoding } from "../../platform/text.js";
import { staleGraphFiles } from "../graph-files.js";
import { error, warning, type Check } from "./check.js";

const REQUIRED = [
  PATHS.brief,
  PATHS.map,
  PATHS.status,
  PATHS.checkpoint,
  PATHS.decisionLog,
  PATHS.verify,
  `${PATHS.logs}/_index.md`,
  `${PATHS.logs}/current.md`,
  `${PATHS.ideas}/_inbox.md`,
];

/** Many a `.gitignore` has a line `logs`, and then no clone has that folder. */
function isIgnoredLog(root: string, path: string): boolean {
  const isIgnored = (file: string): boolean => git(root, ["check-ignore", "--", file]) !== undefined;
  return isWithin(path, PATHS.logs) && isIgnored(path) && !isIgnored(PATHS.map);
}

export const requiredFiles: Check = {
  ok: "Every required file is there",
  run: ({ draft }) =>
    REQUIRED.filter((path) => !draft.exists(path) && !isIgnoredLog(draft.root, path)).map((path) =>
      error("missing-file", {
        path,
        message: "This required file is missing.",
        fix: "Run `cmap init --auto`; it keeps every file that exists.",
      }),
    ),
};

export const readableDocs: Check = {
  ok: "Every doc and the policy can be read",
  run({ draft, store }) {
    const named = draft.list(PATHS.checkpoints).filter((path) => path.endsWith(".md"));
    const handoff = [...[PATHS.status, PATHS.checkpoint].filter((path) => draft.exists(path)), ...named];
    const parsed = handoff.map((path) => parseFile(path, () => draft.read(path) ?? ""));
    return [
      ...store.context.problems,
      ...store.context.badEncodings,
      ...handoff.flatMap((path) => badEncoding(draft.readBytes(path) ?? Buffer.of(), path) ?? []),
      ...store.findings,
      ...parsed.flatMap(({ problem, findings }) => problem ?? findings),
    ];
  },
};

export const legacyFolders: Check = {
  ok: "No legacy folder is left",
  run: ({ draft }) =>
    [
      { folder: `${CONTEXT}/pending`, home: PATHS.inbox },
      { folder: `${CONTEXT}/stats`, home: `${PATHS.generated}/stats` },
    ].flatMap(({ folder, home }) =>
      draft
        .list(folder)
        .filter((path) => !path.includes("/.git"))
        .slice(0, 1)
        .map((path) =>
          warning("legacy-folder", {
            path,
            message: `${folder}/ is no longer read.`,
            fix: `Move its files to ${home}/.`,
          }),
        ),
    ),
};

export const currentGraph: Check = {
  ok: "The graph matches the docs",
  run({ draft, context }) {
    if (context.problems.length > 0 || draft.list(PATHS.graph).length === 0) return [];
    return staleGraphFiles(draft, context)
      .slice(0, 1)
      .map((path) =>
        warning("graph-stale", { path, message: "The graph is behind the docs.", fix: "Run: cmap graph build" }),
      );
  },
};
