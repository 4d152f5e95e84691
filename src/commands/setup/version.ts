import { VERSION } from "../../platform/build-info.js";
import type { Handler } from "../handler.js";

export const versionCommand: Handler<"version"> = () => ({ data: { version: VERSION }, text: VERSION });
