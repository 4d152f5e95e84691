/** From the top down. A folder imports only those below it. */
const LAYERS = [
  "commands",
  "hosts",
  "export",
  "benchmark",
  "briefing",
  "adoption",
  "review",
  "verify",
  "drift",
  "inbox",
  "handoff",
  "evidence",
  "languages",
  "memories",
  "graph",
  "context",
  "platform",
];

const PURE_PLATFORM = "platform/(commands|errors|korean|memo|order|paths|terms)\\.ts";

const EVIDENCE = "^src/(evidence|languages)/";
/** Below the writer, these alone use the disk or start a process. The readers write nothing, as ESLint checks. */
const READERS = "build-info|files|git|list-files|manifest|programs|project|templates|tokens";
/** The last writes only a nameless file in the temporary folder. */
const CACHES = "cache|cache-parts|compile-cache|stand-in|run-with-input";
const WRITERS = "^src/(context/writer/|platform/(interrupted|journal|lock|replace-file|staging|stdio)\\.ts)";

const layerRules = LAYERS.map((layer, at) => ({
  name: `${layer}-imports-downward`,
  comment: "No two folders import each other, so each can be understood from those below it.",
  severity: "error",
  from: { path: `^src/${layer}/` },
  to: { path: "^src/", pathNot: `^src/(${LAYERS.slice(at).join("|")})/` },
}));

/** @type {import("dependency-cruiser").IConfiguration} */
module.exports = {
  forbidden: [
    ...layerRules,
    {
      name: "every-folder-is-a-layer",
      comment: "A new folder takes its place in LAYERS.",
      severity: "error",
      from: { path: "^src/[^/]+/", pathNot: `^src/(${LAYERS.join("|")})/` },
      to: {},
    },
    {
      name: "no-cycles",
      comment: "A cycle makes load order matter, and drags cold code onto the warm path.",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    {
      name: "graph-is-pure",
      comment: "Invariant 1: routing and projection see the canonical model and nothing else.",
      severity: "error",
      from: { path: "^src/graph/" },
      to: { path: "^src/", pathNot: `^src/(graph/|context/model\\.ts|${PURE_PLATFORM})` },
    },
    {
      name: "graph-does-no-io",
      comment: "Invariant 1, and the review page runs this code in a browser.",
      severity: "error",
      from: { path: `^src/(graph/|${PURE_PLATFORM})` },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "routing-sees-no-evidence",
      comment: "Invariant 1: nothing that chooses modules can reach what was read from code or history.",
      severity: "error",
      from: { path: "^src/(graph/|briefing/router\\.ts|benchmark/route\\.ts|verify/graph-files\\.ts)" },
      to: { path: "^src/(evidence|languages)/", reachable: true },
    },
    {
      name: "only-review-writes-canonical-files",
      comment: "The trust boundary. Others may name the type, and cannot make one.",
      severity: "error",
      from: { pathNot: "^src/(review/|context/writer/draft\\.ts)" },
      to: { path: "^src/context/writer/canonical\\.ts", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "persons-transaction-stays-in-review",
      comment: "Outside review/, a canonical file changes only through one of its whole operations.",
      severity: "error",
      from: { pathNot: "^src/review/" },
      to: { path: "^src/review/reviewed-change\\.ts", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "hooks-load-no-installer",
      comment: "Every hook and command loads the adapters, and the installers bring parsers of JSON and TOML.",
      severity: "error",
      from: { path: "^src/hosts/(adapters|hooks)/" },
      to: { path: "^src/hosts/(install|doctor)/", reachable: true },
    },
    {
      name: "adapters-come-from-the-list",
      comment: "Code that imports one adapter is a branch on that host.",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/hosts/adapters/index\\.ts" },
      to: { path: "^src/hosts/adapters/", pathNot: "/index\\.ts$" },
    },
    {
      name: "evidence-cannot-write",
      comment: "Invariant 2: evidence returns values, and only the layers above file them.",
      severity: "error",
      from: { path: EVIDENCE },
      to: { path: WRITERS, reachable: true },
    },
    {
      name: "disk-through-known-modules",
      comment: "Invariant 2: all that evidence can reach goes to the disk through a reader or a cache.",
      severity: "error",
      from: {
        path: "^src/(evidence|languages|context|platform)/",
        pathNot: [WRITERS, `^src/platform/(${READERS}|${CACHES})\\.ts`],
      },
      to: { dependencyTypes: ["core"], path: "^(fs|child_process|worker_threads)(/|$)" },
    },
    {
      name: "compiler-stays-in-typescript",
      comment: "What a file declares, imports or calls is asked of its Language.",
      severity: "error",
      from: { pathNot: "^src/languages/typescript/" },
      to: { path: "node_modules/(ts-morph|@ts-morph|typescript)/" },
    },
    {
      name: "languages-through-the-interface",
      comment:
        "A language shows only its Language, and only to the registry. The text parser, which is quick, is open to all.",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/languages/([^/]+/|(registry|versions)\\.ts)" },
      to: { path: "^src/languages/[^/]+/", pathNot: "^src/languages/text/parser\\.ts" },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
