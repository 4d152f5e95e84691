export type * from "../context/model.js";
export { VERSION } from "../platform/build-info.js";
export { CmapError, type Diagnostic } from "../platform/errors.js";
export { openProject, type Project } from "../platform/project.js";
