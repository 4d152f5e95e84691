import type { Language } from "../language.js";

/** Reads any file by the shapes that most languages share. */
export const plainText: Language = {
  id: "text",
  names: [],
  fingerprintVersion: 2,
  matches: () => true,
  loadParser: async () => (await import("./parser.js")).textParser,
};
