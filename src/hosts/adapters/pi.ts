import { SHARED_SKILL, type Adapter } from "../adapter.js";

export const pi: Adapter = {
  title: "Pi",
  rules: { path: "AGENTS.md", fallback: "CLAUDE.md" },
  skill: SHARED_SKILL,
  extension: { path: ".pi/extensions/cmap.js", template: "hosts/pi-loader.mjs" },
};
