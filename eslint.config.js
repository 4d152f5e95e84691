import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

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
    files: ["src/platform/{build-info,files,git,list-files,manifest,project,templates,tokens}.ts"],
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
);
