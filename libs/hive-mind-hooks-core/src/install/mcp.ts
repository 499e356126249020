import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pickStringFromObject, safeJsonParse } from '@waggle/hive-mind-shim-core/internal';
import { commonAdapter } from '../runtime/common-adapter.js';
import { stagedCliPath } from '../runtime/jobs.js';
import { launcherArgv } from './hook-command.js';
import type { JsonDialect } from './json-text.js';
import { jsonFormat, mcpCodec } from './mcp-codec.js';
import type { HookTool, Machine, ManagedFile, McpHost, McpLaunch } from './tool.js';

function launchOf({ name, mcp }: HookTool, machine: Machine): McpLaunch {
  const [command, ...launcher] = launcherArgv('cli', machine);
  return {
    command,
    args: [...launcher, 'mcp', 'start', '--tool', name, ...(mcp?.projectless ? ['--no-project'] : [])],
  };
}

export const mcpFiles = (tool: HookTool, machine: Machine): ManagedFile[] =>
  tool.mcp?.files(machine, launchOf(tool, machine)) ?? [];

/** For the usual host, which keeps `{ command, args }` under `mcpServers` in a JSON file. */
export const jsonMcpHost = (
  pathOf: (machine: Machine) => string,
  { dialect = 'json', defaults }: { dialect?: JsonDialect; defaults?: Record<string, unknown> } = {},
): McpHost => ({
  files: (machine, launch) => [
    { path: pathOf(machine), codec: mcpCodec(jsonFormat(dialect), ['mcpServers'], launch, defaults) },
  ],
});

/** A host without hooks. Installing it registers the MCP server, with or without `--mcp`. */
export const serverOnlyTool = (
  tool: Pick<HookTool, 'name' | 'displayName' | 'paths' | 'manualSteps'> & { mcp: McpHost },
): HookTool => ({
  ...tool,
  adapter: commonAdapter(tool.name, {
    'session-start': undefined,
    'user-prompt-submit': undefined,
    stop: undefined,
    'pre-compact': undefined,
  }),
  samplePayload: () => undefined,
});

export function assertServerStaged({ name }: HookTool, { dataDir }: Machine): void {
  if (existsSync(stagedCliPath(dataDir))) return;
  throw new Error(
    `The MCP server is part of the hive-mind command, which this package does not hold. Nothing was changed. Run \`npx @waggle/hive-mind-cli install ${name} --mcp\`.`,
  );
}

const HELLO = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'hive-mind verify', version: '1' },
  },
};

/** Starts the server as the host would, and waits for its greeting. */
export async function tryServer(tool: HookTool, machine: Machine): Promise<string> {
  const { command, args } = launchOf(tool, machine);
  const server = spawn(command, args, {
    env: machine.env,
    stdio: ['pipe', 'pipe', 'ignore'],
    timeout: 20_000,
  });
  for (const emitter of [server, server.stdin] as NodeJS.EventEmitter[]) emitter.on('error', () => undefined);
  server.stdin.write(`${JSON.stringify(HELLO)}\n`);
  for await (const line of createInterface(server.stdout)) {
    server.stdin.end();
    const version = pickStringFromObject(safeJsonParse(line), 'result.serverInfo.version');
    if (version) return `version ${version} answers`;
  }
  throw new Error(`the server does not answer. Run \`hive-mind install ${tool.name}\``);
}
