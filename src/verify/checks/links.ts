import { PATHS } from "../../context/layout.js";
import { cmapIn } from "../../memories/command.js";
import { plural } from "../../platform/text.js";
import { warning, type Check } from "./check.js";

/** A link's own CI checks its docs, so what is wrong there is only a warning here, and quotes none of its text. */
export const readableLinks: Check = {
  ok: "Every link can be read",
  run: ({ joined: { others, missingLinks } }) => [
    // A link that is written wrongly has an error of its own.
    ...missingLinks.filter(({ link }) => link).map((finding) => ({ line: 1, ...finding })),
    ...others.flatMap(({ kind, name, folder, store: { context } }) => {
      const broken = kind === "link" ? [...context.problems, ...context.badEncodings] : [];
      if (broken.length === 0) return [];
      const message = `Facts of the link "${name}" may be missing: ${plural(broken.length, "doc")} there cannot be read.`;
      return warning("link-unreadable", { message, path: PATHS.policy, fix: `See why with: ${cmapIn(folder)} verify` });
    }),
  ],
};
