import { readdirSync } from "node:fs";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const adapters = readdirSync(new URL("src/hosts/adapters", import.meta.url)).map((file) => file.replace(".ts", ""));
const HOST = `/^(${adapters.filter((name) => name !== "index").join("|")})$/`;

export default defineConfig(
  { ignores: ["dist/", "test/fixtures/"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error" } },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-non-null-assertion": "error",
      "no-console": "error",
    },
  },
  {
    // The readers of .dependency-cruiser.cjs, through which the evidence layer uses the disk.
    files: ["src/platform/{build-info,files,git,list-files,manifest,programs,project,templates,tokens}.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          "MemberExpression[object.name='fs'] > .property",
          "ImportDeclaration[source.value='node:fs'] .imported",
        ].map((use) => ({
          selector: `${use}:not([name=/^(read\\w+|l?stat|exists|realpath)Sync$/])`,
          message: "This module may only read.",
        })),
      ],
    },
  },
  {
    // A spec may name a host as a flag's default.
    files: ["src/cli.ts", "src/{commands,hosts}/**/*.ts"],
    ignores: ["src/hosts/adapters/*", "src/commands/*/specs.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `Literal[value=${HOST}], Property > Identifier.key[name=${HOST}], MemberExpression > Identifier.property[name=${HOST}]`,
          message: "What differs by host belongs in its adapter.",
        },
      ],
    },
  },
);
