import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".ci/node_modules/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  // These are joined into one page, or are a page's script, and share names without imports.
  { files: ["src/play/page/*.js", "src/driver/browser/*.js", "tests/programs/page-script/game.js", "tests/programs/wordless/game.js"], languageOptions: { sourceType: "script" } },
];
