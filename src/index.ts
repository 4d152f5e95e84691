export * from "./api/core.js";
export * from "./api/code.js";
export * from "./api/locate.js";
