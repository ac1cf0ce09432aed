import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "fuzz/target", "test-results"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["crates/formats/src/atlas/site/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["*.js", "tests/**", "bench/**", "tools/**"], languageOptions: { globals: globals.node } },
];
