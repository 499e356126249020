// Bundles a tool package or the CLI straight from source: `node bundle.mjs <project folder>`.
import { build } from 'esbuild';
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { noticesFor } from './notices.mjs';
import { FROM_SOURCE, moduleOf, precompute } from './precompute.mjs';
import { ROOT } from './workspace.mjs';

/** @type {Record<'cjs' | 'esm', import('esbuild').BuildOptions>} */
const FORMATS = {
  // CommonJS starts several milliseconds sooner, and `import()` of a builtin becomes a plain lazy require.
  cjs: {
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__bundle.url', 'import.meta.dirname': '__dirname' },
    banner: {
      js: `'use strict';const __bundle = { get url() { return require('node:url').pathToFileURL(__filename).href; } };`,
    },
  },
  esm: {
    banner: {
      js: `import { createRequire as __createRequire } from 'node:module';const require = __createRequire(import.meta.url);`,
    },
  },
};

/**
 * @param {import('esbuild').BuildOptions} options
 * @returns {Promise<string[]>} the source files that went in
 */
async function emit(
  options,
  rewrite = (/** @type {import('esbuild').OutputFile} */ file) =>
    /** @type {Uint8Array | string} */ (file.contents),
) {
  const { outputFiles, metafile } = await build({ ...options, ...FROM_SOURCE });
  for (const file of outputFiles) {
    const { path } = file;
    // A test or another `npm start` may be reading the old one.
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, rewrite(file), { mode: 0o755 });
    renameSync(`${path}.${process.pid}`, path);
  }
  return Object.keys(metafile.inputs);
}

/**
 * Node parses a whole bundle before it runs any of it, so `import('./name.part.js')` gets a file of its own.
 * A part has its own copy of every module that it imports.
 * @param {Set<string>} parts collects their sources
 * @returns {import('esbuild').Plugin}
 */
const splitParts = (parts) => ({
  name: 'parts',
  setup: ({ onResolve }) =>
    onResolve({ filter: /\.part\.js$/ }, ({ path, resolveDir }) => {
      parts.add(resolve(resolveDir, path.replace(/js$/, 'ts')));
      return { path: `./${basename(path, '.js')}.cjs`, external: true };
    }),
});

/** @type {Record<string, string>} */
const FALLBACKS = {
  'node:os': 'homedir',
  'node:module': 'createRequire',
  'node:url': 'fileURLToPath',
};

/**
 * A hook imports these for a fallback that it hardly ever takes, and each costs it a quarter of a millisecond.
 * @type {import('esbuild').Plugin}
 */
const lazyBuiltins = {
  name: 'lazy-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:(os|module|url)$/ }, ({ path, kind, importer }) =>
      kind === 'import-statement' && importer.includes('hive-mind-store')
        ? { path, namespace: 'lazy' }
        : undefined,
    );
    onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `export const ${FALLBACKS[path]} = (...args) => require('${path}').${FALLBACKS[path]}(...args);`,
    }));
  },
};

/**
 * A hook only has to know that a settings file is broken. `status` says how, with libraries that a hook is spared.
 * @type {import('esbuild').Plugin}
 */
const noExplanations = {
  name: 'no-explanations',
  setup: ({ onLoad }) =>
    onLoad({ filter: /settings[\\/]explain\.ts$/ }, () => ({
      contents: `export const syntaxFault = () => 'hive-mind status names the line';
        export const nearestKey = () => undefined;
        export const notASetting = (key, path) => key.slice(0, 40) + ' in ' + path + ' is not a setting';`,
    })),
};

/**
 * A plain `require` does not run its module until that call. It is no part, which would lack the hook's code cache.
 * @type {import('esbuild').Plugin}
 */
const lazyTokenizer = {
  name: 'lazy-tokenizer',
  setup: ({ onLoad }) =>
    onLoad({ filter: /semantic[\\/]tokenizer-library\.ts$/ }, () => ({
      contents: "export const tokenizerLibrary = () => require('@huggingface/tokenizers');",
    })),
};

/**
 * Gives the code that stands for an expression in a bundle: itself, or the loading of a part that holds it.
 * @param {Map<string, string> | undefined} asides collects the source of each such part, by its file's name
 * @param {string} name
 * @param {string} expression
 */
function setAside(asides, name, expression) {
  if (!asides) return expression;
  asides.set(`${name}.part.cjs`, `module.exports = ${expression};`);
  return `require('./${name}.part.cjs')`;
}

/**
 * @param {string[]} sources collects what the data was made from
 * @param {Map<string, string> | undefined} asides
 * @returns {import('esbuild').Plugin}
 */
const precomputed = (sources, asides) => ({
  name: 'precomputed',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.static\.ts$/ }, async ({ path }) => {
      const { values, inputs } = await precompute(path);
      sources.push(...inputs);
      return { contents: moduleOf(values, (name, literal) => setAside(asides, name, literal)) };
    }),
});

/** esbuild escapes all but patterns. One wider character makes Node decode and hold the whole source as UTF-16. */
const asAscii = (/** @type {import('esbuild').OutputFile} */ { text }) =>
  text.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * @param {string} entry
 * @param {string} outfile
 * @returns {Promise<string[]>} the source files that went in
 */
async function bundle(entry, outfile) {
  const format = outfile.endsWith('.cjs') ? 'cjs' : 'esm';
  const isHook = basename(entry) === 'hooks.ts';
  /** @type {Set<string>} */
  const parts = new Set();
  /** @type {string[]} */
  const data = [];
  /** @type {Map<string, string> | undefined} */
  const asides = isHook ? new Map() : undefined;
  const inputs = await emit(
    {
      // What a host loads uses no CommonJS, and so needs no `require`.
      ...(outfile.endsWith('.mjs') ? {} : FORMATS[format]),
      entryPoints: [entry],
      outfile,
      format,
      platform: 'node',
      target: 'node20',
      mainFields: ['module', 'main'],
      plugins: [
        splitParts(parts),
        precomputed(data, asides),
        lazyTokenizer,
        ...(isHook ? [lazyBuiltins, noExplanations] : []),
      ],
      external: ['*.part.cjs'],
      // A hook reads its whole source, and a cache of its code, on every run.
      minifyWhitespace: format === 'cjs',
      minifySyntax: isHook,
      minifyIdentifiers: isHook,
    },
    isHook ? asAscii : undefined,
  );
  for (const [file, contents] of asides ?? []) {
    const stdin = { contents, resolveDir: dirname(entry) };
    inputs.push(
      ...(await emit({
        stdin,
        outfile: join(dirname(outfile), file),
        platform: 'node',
        charset: 'utf8',
        minify: true,
      })),
    );
  }
  for (const part of parts)
    inputs.push(...(await bundle(part, join(dirname(outfile), `${basename(part, '.ts')}.cjs`))));
  return [...inputs, ...data];
}

/** The page that `hive-mind ui` serves. */
function bundleViewer(/** @type {string} */ outdir) {
  const files = ['index.html', 'icon.svg', 'main.css', 'main.tsx', 'expired.html', 'expired.ts'];
  return emit({
    entryPoints: files.map((file) => join(ROOT, 'apps/hive-mind-viewer/src', file)),
    outdir,
    loader: { '.html': 'copy', '.svg': 'copy' },
    minify: true,
    target: 'es2022',
  });
}

const project = resolve(ROOT, process.argv[2] ?? '');
const [src, dist] = [join(project, 'src'), join(project, 'dist')];
const isCli = basename(project) === 'hive-mind-cli';
const inputs = await bundle(join(src, 'bin.ts'), join(dist, isCli ? 'hive-mind.cjs' : 'bin.cjs'));
if (isCli) inputs.push(...(await bundleViewer(join(dist, 'viewer'))));
else await bundle(join(src, 'index.ts'), join(dist, 'index.js'));

// Each tool that the bin can install needs its runtime beside it.
const tools = inputs.flatMap(
  (input) => /^libs\/hive-mind-hooks-([^/]+)\/src\/index\.ts$/.exec(input)?.[1] ?? [],
);
const runtimeInputs = await Promise.all(
  tools.flatMap((tool) => {
    const source = join(ROOT, 'libs', `hive-mind-hooks-${tool}`, 'src');
    const [hooks, inHost] = [join(source, 'hooks.ts'), join(source, 'in-host')];
    // Each file in `in-host` is a plugin that the host loads, or the stand-in that `verify` loads it with.
    return [
      ...(existsSync(hooks) ? [bundle(hooks, join(dist, 'runtime', `${tool}.cjs`))] : []),
      ...(existsSync(inHost) ? readdirSync(inHost) : []).map((file) =>
        bundle(join(inHost, file), join(dist, 'runtime', `${tool}.${basename(file, '.ts')}.mjs`)),
      ),
    ];
  }),
);
writeFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), noticesFor([...inputs, ...runtimeInputs.flat()]));
