import js from "@eslint/js";
import typescript from "typescript-eslint";

// Scripts in tests run in Node, and hand parts of themselves to a page.
const globals = Object.fromEntries(["URL", "console", "document", "window"].map((name) => [name, "readonly"]));

export default [js.configs.recommended, ...typescript.configs.strict, { files: ["**/*.mjs"], languageOptions: { globals } }];
