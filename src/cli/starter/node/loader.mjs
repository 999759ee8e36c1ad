// Loads learners' files as a bundler would. There is nothing here to edit.

import fs from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import vm from "node:vm";

const SUBMISSION = "submission/";
const REQUIRE = 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';
const TOOLS = fileURLToPath(new URL("tools.mjs", import.meta.url));
const CALLS = new URL("calls.mjs", import.meta.url).href;
const WATCHED = "?watched";
const ENDINGS = ["", ".js", ".mjs", ".cjs", "/index.js"];
const ASSET = /\.(css|s[ac]ss|png|jpe?g|gif|svg|webp|mp3|wav|ogg|woff2?|ttf|html)$/i;

/** @type {(file: string) => boolean} */
const isFile = (file) => fs.existsSync(file) && fs.statSync(file).isFile();

/** @type {(file: string) => string | undefined} */
const withEnding = (file) => ENDINGS.map((ending) => file + ending).find(isFile);

/** @type {(context: {conditions: string[]}) => boolean} hooks in this thread are asked about `require` too */
const isRequire = ({ conditions }) => [...(conditions ?? [])].includes("require");

/** Node 26 warns of hooks in a thread of their own, and older ones have no other kind that is sound. */
export function installHooks() {
  if (Number(process.versions.node.split(".")[0]) >= 25) Reflect.get(Module, "registerHooks")({ resolve, load });
  else Module.register(import.meta.url);
}

/**
 * `submission/…` names a file in the learner's folder. Any relative import may omit its ending.
 * @type {import("node:module").ResolveHook}
 */
export function resolve(specifier, context, nextResolve) {
  if (isRequire(context)) return nextResolve(specifier, context);
  const isLearners = specifier.startsWith(SUBMISSION);
  if (!isLearners && !/^\.\.?(\/|$)/.test(specifier)) {
    const fail = (/** @type {unknown} */ error) => {
      throw withImport(error, specifier, context.parentURL, specifier.startsWith("file:") ? specifier : undefined);
    };
    try {
      const resolved = nextResolve(specifier, context);
      return resolved instanceof Promise ? resolved.catch(fail) : resolved;
    } catch (error) {
      fail(error);
    }
  }
  const wanted = isLearners ? path.resolve(specifier.slice(SUBMISSION.length)) : fileURLToPath(new URL(specifier, context.parentURL));
  // An adapter in another folder means the host's tools, even if it has a copy of them.
  const meansTools = specifier === "./tools.mjs" && (!isFile(wanted) || fs.readFileSync(wanted).equals(fs.readFileSync(TOOLS)));
  const found = meansTools ? TOOLS : withEnding(wanted);
  if (found) return { url: pathToFileURL(found).href + (isLearners && process.env.FLEETCHECK_CALLS ? WATCHED : ""), shortCircuit: true };
  const error = Object.assign(new Error(`cannot find ${path.relative("", wanted)}`), { code: "ERR_MODULE_NOT_FOUND" });
  throw withImport(error, specifier, context.parentURL, wanted);
}

/**
 * Hooks may run in a thread of their own, so no stack shows which import failed.
 * @param {unknown} error
 * @param {string} specifier
 * @param {string | undefined} importer its URL
 * @param {string | undefined} wanted the file, unless it is a package
 * @returns {unknown}
 */
function withImport(error, specifier, importer, wanted) {
  if (!importer?.startsWith("file:") || !isFile(fileURLToPath(importer))) return error;
  const lines = fs.readFileSync(new URL(importer), "utf8").split("\n");
  const index = lines.findIndex((line) => !/^\s*(\/\/|\*)/.test(line) && line.split(/["'`]/).includes(specifier));
  return Object.assign(Object(error), { failedImport: { importer, line: Math.max(index, 0) + 1, wanted } });
}

/**
 * A `.js` file is an ES module if it is written as one, whatever package.json says.
 * @type {import("node:module").LoadHook}
 */
export function load(url, context, nextLoad) {
  /** @type {(source: string) => import("node:module").LoadFnOutput} */
  const asModule = (source) => ({ format: "module", source, shortCircuit: true });
  if (isRequire(context)) return nextLoad(url, context);
  if (url.endsWith(WATCHED)) return asModule(watchedExports(url.slice(0, -WATCHED.length)));
  if (ASSET.test(url)) return asModule('export default "";');
  if (!/^file:.*\.js(on)?$/.test(url) || url.includes("/node_modules/")) return nextLoad(url, context);
  const source = fs.readFileSync(new URL(url), "utf8").replace(/^\uFEFF?(#!.*)?/, "");
  if (url.endsWith(".json")) return asModule(`export default ${source};`);
  if (!isCommonJs(source)) return asModule(withCommonJsNames(source, fileURLToPath(url)));
  return asModule(`${REQUIRE} const module = { exports: require(${JSON.stringify(fileURLToPath(url))}) };${exportsOf(source, fileURLToPath(url))}`);
}

/**
 * Writes a module that passes on a learner's exports, and records the calls to them.
 * @param {string} url
 * @returns {string}
 */
function watchedExports(url) {
  const file = fileURLToPath(url);
  const words = new Set([...wordsOf(fs.readFileSync(file, "utf8"), file), "default"]);
  words.delete("then");
  const named = [...words].map((word, index) => {
    const name = word === "default" ? `own.default?.name || "game"` : JSON.stringify(word);
    return `const _${index}_ = watched(own.${word}, ${name}); export { _${index}_ as ${word} };`;
  });
  return `import * as own from ${JSON.stringify(url)}; import { watched } from ${JSON.stringify(CALLS)}; ${named.join(" ")}`;
}

/** Does for `require` what the two hooks do for `import`. */
export function easeRequire() {
  const { extensions } = createRequire(import.meta.url);
  const loadAsNodeWould = extensions[".js"];
  extensions[".js"] = (module, file) => {
    if (ASSET.test(file)) return;
    const source = fs.readFileSync(file, "utf8");
    return isCommonJs(source) ? compile(Object(module), source, file) : loadAsNodeWould(module, file);
  };
}

/**
 * A file that asks whether there is a window exports its game only where there is none.
 * @param {{_compile: (source: string, file: string) => unknown}} module
 * @param {string} source
 * @param {string} file
 */
function compile(module, source, file) {
  const page = ["window", "document"].map((name) => [name, Reflect.get(globalThis, name)]);
  if (/typeof[\s(]+(window|document)\b/.test(source) && /\bexports\b/.test(source)) {
    try {
      for (const [name] of page) Reflect.deleteProperty(globalThis, name);
      return module._compile(source, file);
    } catch {
      // It also uses the page without asking, so it gets the stand-in.
    } finally {
      for (const [name, standIn] of page) if (standIn) Reflect.set(globalThis, name, standIn);
    }
  }
  return module._compile(source, file);
}

/**
 * With those of the learner's files that it requires, since it may pass their exports on.
 * @param {string} source
 * @param {string} file
 * @param {Set<string>} seen
 * @returns {string[]}
 */
function wordsOf(source, file, seen = new Set([file])) {
  const inner = [...source.matchAll(/\brequire\(\s*["'`](\.[^"'`]*)/g)].flatMap(([, specifier]) => {
    const found = withEnding(path.resolve(file, "..", specifier));
    return found && /\.c?js$/.test(found) && !seen.has(found) ? wordsOf(fs.readFileSync(found, "utf8"), found, seen.add(found)) : [];
  });
  return [...(source.match(/[A-Za-z_$][\w$]*/g) ?? []), ...inner];
}

/**
 * Which names `module.exports` will have is not known until it runs, so every word is offered.
 * `tsc` re-exports through getters, and marks a default export with `__esModule`.
 * @param {string} source
 * @param {string} file
 * @returns {string}
 */
function exportsOf(source, file) {
  const words = [...new Set(wordsOf(source, file))].filter((word) => word !== "default" && word !== "then");
  const named = words.map((word, index) => `const _${index}_ = offered(${JSON.stringify(word)}); export { _${index}_ as ${word} };`);
  const offered = `const offered = (word) => { try { return Object.hasOwn(module.exports, word) ? module.exports[word] : undefined; } catch {} };`;
  return `\n${offered} export default (offered("__esModule") && offered("default")) || module.exports; ${named.join(" ")}`;
}

/**
 * @param {string} source
 * @returns {boolean}
 */
function isCommonJs(source) {
  try {
    vm.compileFunction(source);
    return true;
  } catch (error) {
    // An unclosed brace. As a module it would be reported at the exports that are added after it.
    return /end of input/.test(String(error));
  }
}

/**
 * Under Babel a file may mix `import` with `require` and `module.exports`.
 * @param {string} source
 * @param {string} file
 * @returns {string}
 */
function withCommonJsNames(source, file) {
  const code = source.replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  let [before, after] = ["", ""];
  if (/\brequire\(/.test(code) && !code.includes("createRequire")) {
    before += REQUIRE;
  }
  if (/\bmodule\.exports\b/.test(code)) {
    before += "const module = { exports: {} };";
    if (!/^\s*export\b/m.test(code)) after = exportsOf(source, file);
  }
  return before + source + after;
}
