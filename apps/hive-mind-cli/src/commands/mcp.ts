import { addCommand, output, wholeNumber } from '@waggle/hive-mind-hooks-core/cli';
import { isRecord, safeJsonParse } from '@waggle/hive-mind-shim-core';
import type { Command } from 'commander';
import { here } from '../place.js';

export function addMcp(program: Command): void {
  const mcp = program.command('mcp').description('the memory as MCP tools');
  addCommand(mcp, 'call <tool>', 'call one tool, as hive-mind-cli does')
    .option('--args <json>', 'its arguments', '{}')
    .option(
      '--timeout-ms <n>',
      'accepted for hive-mind-cli; the call runs in this process',
      wholeNumber('--timeout-ms', 1, 86_400_000),
    )
    .action(async (tool: string, flags: { json?: boolean; args: string }) => {
      const args = safeJsonParse(flags.args);
      // hive-mind-cli exits 1 for this, and 0 for a call that the tool refuses.
      if (!isRecord(args)) throw new Error('--args must be a JSON object, such as \'{"query":"database"}\'.');
      const { callTool } = await import('../mcp/tools.js');
      const { content, isError } = await callTool(tool, args, here());
      output(flags, { ok: true, tool, content, isError }, () => content.map(({ text }) => text));
    });
}
