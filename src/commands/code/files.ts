import { affectedTests } from "../../evidence/queries/affected.js";
import { relatesTo } from "../../evidence/queries/relates.js";
import { codeStatus } from "../../evidence/queries/status.js";
import { renderAffected, renderRelates, renderStatus } from "../../evidence/render/files.js";
import type { Handler } from "../handler.js";
import { queryOutcome } from "./outcome.js";

export const relatesCommand: Handler<"code relates"> = async (project, input) =>
  queryOutcome(await relatesTo(project, input.file, input), renderRelates, true);

export const affectedCommand: Handler<"code affected"> = async (project, input) =>
  queryOutcome(await affectedTests(project, input.targets, input), renderAffected);

export const statusCommand: Handler<"code status"> = async (project, input) =>
  queryOutcome(await codeStatus(project, input), renderStatus, true);
