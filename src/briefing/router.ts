import type { Context } from "../context/model.js";
import { buildRankIndex } from "../graph/rank.js";
import { routeTask, type Route, type RouteOptions } from "../graph/route.js";
import type { NestedOptions } from "../memories/nested.js";
import { readJoined } from "../memories/read.js";
import { cached } from "../platform/cache.js";
import { checkTask } from "../platform/limits.js";
import type { Project } from "../platform/project.js";

export interface Router {
  context: Context;
  /** The store's. */
  revision: string;
  route(task: string, options?: RouteOptions): Route;
}

/** A server routes on the same store many times. */
const routers = new WeakMap<Context, Router>();

/** Reads the canonical files once, for any number of routes. */
export async function loadRouter({ root }: Project, nested?: NestedOptions): Promise<Router> {
  const { context, revision } = await readJoined(root, nested);
  const known = routers.get(context);
  if (known) return known;
  const index =
    context.modules.length > 0
      ? await cached(root, "rank", revision, () => buildRankIndex(context))
      : buildRankIndex(context);
  const router: Router = {
    context,
    revision,
    route(task, options) {
      checkTask(task);
      return routeTask(context, index, task, options);
    },
  };
  routers.set(context, router);
  return router;
}

/** The modules that a task is about, from the reviewed docs alone. A task that matches nothing gives none. */
export async function route(project: Project, task: string, options?: RouteOptions): Promise<Route> {
  return (await loadRouter(project)).route(task, options);
}
