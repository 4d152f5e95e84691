import { PATHS } from "../../context/layout.js";
import { requireContext } from "../../context/read.js";
import type { Project } from "../../platform/project.js";
import { fillTemplate } from "../../platform/templates.js";
import { draftSkeleton, projectToSetUp } from "../../review/init.js";
import { changeHostFiles } from "./host-files.js";
import { draftInstall, type Installation, type InstallOptions } from "./install.js";

export const START_HERE = `${PATHS.out}/start-here.md`;

/** As `install`, after creating `.context/` if `init` is set, and with a page of first steps. All lands or none. */
export async function bootstrap(given: Project, options: InstallOptions & { init?: boolean }): Promise<Installation> {
  const project = options.init ? projectToSetUp(given) : given;
  if (!options.init) requireContext(project.root);
  return changeHostFiles(project, options, async (draft) => {
    if (options.init) await draftSkeleton(draft);
    draft.write(START_HERE, fillTemplate("hosts/start-here.md"));
    return draftInstall(draft, options);
  });
}
