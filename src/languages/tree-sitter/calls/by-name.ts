import type { Node } from "web-tree-sitter";
import type { Call, CallFinder, Use } from "../../calls.js";
import { runs } from "../entities.js";
import { isBeforeArguments, isDeclaring, occurrences, placeOf } from "./occurrences.js";
import type { Source, Sources } from "./sources.js";

/** For a language whose scopes are not read: every use of the name may be one. */
export function finderByName(sources: Sources): CallFinder {
  const files = [...sources.index.files.values()];
  const isCalled = (source: Source, node: Node): boolean =>
    isBeforeArguments(source, node) || node.parent?.childForFieldName("method")?.id === node.id;
  return {
    usesOf: ({ declaration: { name } }) =>
      files
        .filter((file) => file.mentions(name.replace(/[?!=]$/, "")))
        .map(({ path }) => sources.open(path))
        .flatMap((source) =>
          occurrences(source, name).flatMap((node): Use[] =>
            isDeclaring(source, node) || node.parent?.type === "function_declarator"
              ? []
              : [{ ...placeOf(source, node), kind: isCalled(source, node) ? "call" : "reference", unconfirmed: true }],
          ),
        ),
    callsOf({ path, declaration }) {
      const source = sources.open(path);
      const body = source.members.find((one) => one.declaration.offset === declaration.offset)?.node;
      const called =
        body
          ?.descendantsOfType(["identifier", "field_identifier", "name"])
          .filter((node) => isCalled(source, node) && !isDeclaring(source, node)) ?? [];
      return called.flatMap((node) =>
        files.flatMap((file) =>
          (file.mentions(node.text) ? file.declarations : []).flatMap((one): Call[] =>
            one.name === node.text && runs(one)
              ? [{ ...placeOf(source, node), kind: "call", to: file.path, toOffset: one.offset, unconfirmed: true }]
              : [],
          ),
        ),
      );
    },
    close: () => sources.close(),
  };
}
