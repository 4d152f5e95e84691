const FEATURES = "briefing|handoff|setup|review|health|evidence|adoption|export|benchmark";

/** @type {import("dependency-cruiser").IConfiguration} */
module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      comment: "A cycle makes load order matter, and drags cold code onto the warm path.",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    {
      name: "platform-is-the-floor",
      comment: "platform knows nothing of cmap's concepts.",
      severity: "error",
      from: { path: "^src/platform/" },
      to: { path: "^src/", pathNot: "^src/platform/" },
    },
    {
      name: "context-rests-on-platform",
      comment: "The store must not depend on what is computed from it.",
      severity: "error",
      from: { path: "^src/context/" },
      to: { path: "^src/", pathNot: "^src/(context|platform)/" },
    },
    {
      name: "graph-is-pure",
      comment: "Invariant 1: routing and projection see the canonical model and nothing else.",
      severity: "error",
      from: { path: "^src/graph/" },
      to: {
        path: "^src/",
        pathNot: "^src/(graph/|context/model\\.ts|platform/(errors|order|paths|terms)\\.ts)",
      },
    },
    {
      name: "graph-does-no-io",
      comment: "Invariant 1, and the review page runs this code in a browser.",
      severity: "error",
      from: { path: "^src/(graph/|platform/(errors|order|paths|terms)\\.ts)" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "evidence-cannot-write",
      comment: "Invariant 2: evidence returns values, and only the review layer files them.",
      severity: "error",
      from: { path: "^src/evidence/" },
      to: { path: "^src/(review/|context/writer/)", reachable: true },
    },
    {
      name: "features-ignore-their-doors",
      comment: "The command line, the hosts and the library are doors to one core.",
      severity: "error",
      from: { path: `^src/(${FEATURES})/` },
      to: { path: "^src/(commands/|hosts/|api/|cli\\.ts|index\\.ts)" },
    },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
