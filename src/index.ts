export * from "./api/core.js";
export * from "./api/code.js";
export * from "./api/locate.js";
export * from "./api/review.js";
export * from "./api/adoption.js";
export * from "./api/hosts.js";
export * from "./api/export.js";
export * from "./api/health.js";
