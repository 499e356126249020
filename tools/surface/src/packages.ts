import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

interface Manifest {
  name: string;
  private?: boolean;
  bin?: Record<string, string>;
  exports?: Record<string, { '@hive-mind/source'?: string }>;
}

const publicPackages = (): (Manifest & { folder: string })[] =>
  ['libs', 'apps']
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name)))
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map((folder) => ({ ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')), folder }))
    .filter((manifest) => !manifest.private);

/** Every published package's bins, and the values and types that its entry points export, `/internal` aside. */
export function packageSurface(): string[] {
  const packages = publicPackages();
  const entries = packages.flatMap(({ name, folder, exports = {} }) =>
    Object.entries(exports).flatMap(([subpath, { '@hive-mind/source': source }]) =>
      source && subpath !== './internal'
        ? { specifier: name + subpath.slice(1), file: join(folder, source) }
        : [],
    ),
  );
  const { compilerOptions } = ts.readConfigFile(join(ROOT, 'tsconfig.base.json'), ts.sys.readFile).config;
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, ROOT);
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    options,
  );
  const checker = program.getTypeChecker();

  function namesIn(module: ts.Symbol): string[] {
    return checker.getExportsOfModule(module).map((symbol) => {
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

      return target.flags & ts.SymbolFlags.Value ? symbol.name : `${symbol.name} (type)`;
    });
  }

  return [
    ...packages.flatMap(({ name, bin = {} }) => Object.keys(bin).map((command) => `bin ${name} ${command}`)),
    ...entries.flatMap(({ specifier, file }) => {
      const source = program.getSourceFile(file);
      const module = source && checker.getSymbolAtLocation(source);
      return (module ? namesIn(module) : []).map((name) => `export ${specifier} ${name}`);
    }),
  ];
}
