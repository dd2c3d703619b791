import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["*.js", "tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
