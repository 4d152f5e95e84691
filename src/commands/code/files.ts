import { affectedTests, type AffectedOptions } from "../../evidence/queries/affected.js";
import type { Bounded } from "../../evidence/queries/answer.js";
import { relatesTo } from "../../evidence/queries/relates.js";
import { codeStatus } from "../../evidence/queries/status.js";
import { renderAffected, renderRelates, renderStatus } from "../../evidence/render/files.js";
import type { Handler } from "../command.js";
import { answered } from "./outcome.js";

export const relatesCommand: Handler<Bounded & { file: string }> = async (project, input) =>
  answered(await relatesTo(project, input.file, input), renderRelates, true);

export const affectedCommand: Handler<AffectedOptions & { targets: string[] }> = async (project, input) =>
  answered(await affectedTests(project, input.targets, input), renderAffected);

export const statusCommand: Handler<Bounded> = async (project, input) =>
  answered(await codeStatus(project, input), renderStatus, true);
