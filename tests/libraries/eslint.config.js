import js from "@eslint/js";

// The recorder runs in browsers and in Node.js, and uses `document` only where there is one.
const globals = ["Blob", "console", "document", "setTimeout", "TextEncoder", "URL"];

export default [
  js.configs.recommended,
  { languageOptions: { globals: Object.fromEntries(globals.map((name) => [name, "readonly"])) } },
];
