/** From the top down. A folder imports only those below it. */
const LAYERS = [
  "commands",
  "hosts",
  "export",
  "benchmark",
  "briefing",
  "adoption",
  "review",
  "setup",
  "verify",
  "drift",
  "inbox",
  "handoff",
  "evidence",
  "languages",
  "graph",
  "context",
  "platform",
];

const PURE_PLATFORM = "platform/(errors|order|paths|terms)\\.ts";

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
      name: "evidence-cannot-write",
      comment: "Invariant 2: evidence returns values, and only the layers above file them.",
      severity: "error",
      from: { path: "^src/(evidence|languages)/" },
      to: { path: "^src/context/writer/", reachable: true },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
