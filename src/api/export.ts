export { exportGraph, type Diagram, type DiagramOptions } from "../export/diagram.js";
export {
  checkVault,
  exportVault,
  type VaultCheck,
  type VaultExport,
  type VaultOptions,
} from "../export/obsidian/export.js";
export { pullVault, type Pull, type PullOptions } from "../export/obsidian/pull.js";
export { checkView, exportView, type ViewCheck, type ViewExport, type ViewOptions } from "../export/view/export.js";
