import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { HookTool } from '@waggle/hive-mind-hooks-core';
import { SETTINGS } from '@waggle/hive-mind-store/internal';
import { ROOT } from './packages.js';

const APP = join(ROOT, 'apps/hive-mind-cli');

/** The command has no exports, so its tables are read from its source. */
const fromApp = <T>(file: string): Promise<T> => import(pathToFileURL(join(APP, 'src', file)).href);

/** A command, its flags and its subcommands, as its help shows them to a user. */
function commandsUnder(words: string[], home: string): string[] {
  const help = execFileSync(process.execPath, [join(APP, 'dist/hive-mind.cjs'), ...words, '--help'], {
    env: { HOME: home, USERPROFILE: home },
    encoding: 'utf8',
  });
  const termsUnder = (heading: string): string[] =>
    (help.split(`\n${heading}:\n`)[1]?.split('\n\n')[0] ?? '').match(/(?<=^ {2})\S+(?: \S+)*/gm) ?? [];
  const name = ['hive-mind', ...words].join(' ');
  const flags = termsUnder('Options').flatMap((term) => term.match(/(?<=^| )--?[\w-]+/g) ?? []);
  const subcommands = termsUnder('Commands').flatMap((term) => term.split(/[ |]/, 1));
  return [
    `command ${name}`,
    ...flags.filter((flag) => !['-h', '--help'].includes(flag)).map((flag) => `flag ${name} ${flag}`),
    ...subcommands.filter((word) => word !== 'help').flatMap((word) => commandsUnder([...words, word], home)),
  ];
}

type Routes = Record<string, () => { routes: { method: string; path: string }[] }>;

export function generatorSurface(): string[] {
  const schema = JSON.parse(readFileSync(join(ROOT, 'tools/generators/src/hook-tool/schema.json'), 'utf8'));
  return Object.keys(schema.properties).map((option) => `flag hook-tool --${option}`);
}

/** The commands and flags, the tool names, the settings, the MCP tools and the viewer's routes. */
export async function commandSurface(home: string): Promise<string[]> {
  const { TOOLS } = await fromApp<{ TOOLS: Record<string, HookTool> }>('tools.ts');
  const { MEMORY_TOOLS } = await fromApp<{ MEMORY_TOOLS: Record<string, { input: { shape: object } }> }>(
    'mcp/tools.ts',
  );
  const routers = [
    (await fromApp<Routes>('ui/read-routes.ts')).readRoutes,
    (await fromApp<Routes>('ui/change-routes.ts')).changeRoutes,
  ];
  const settings = [SETTINGS, ...Object.values(TOOLS).map(({ adapter }) => adapter.settings ?? {})];
  return [
    ...commandsUnder([], home),
    ...Object.keys(TOOLS).map((name) => `tool ${name}`),
    ...settings
      .flatMap((table) => Object.entries(table))
      .flatMap(([key, { env }]) => [`setting ${key}`, ...(env ? [`variable ${env}`] : [])]),
    ...Object.entries(MEMORY_TOOLS).flatMap(([name, { input }]) => [
      `mcp ${name}`,
      ...Object.keys(input.shape).map((argument) => `mcp ${name} ${argument}`),
    ]),
    ...routers
      .flatMap((router) => router?.().routes ?? [])
      .map(({ method, path }) => `route ${method} /api${path}`),
  ];
}
