import { addCommand, output, warn, wholeNumber } from '@waggle/hive-mind-hooks-core/internal';
import type { Command } from 'commander';

export function addUi(program: Command): void {
  addCommand(program, 'ui', 'look at the memory and correct it, in your browser')
    .option(
      '--port <n>',
      'listen on this port (default 4483, or any free one)',
      wholeNumber('--port', 0, 65_535),
    )
    .option('--no-open', 'only print the address')
    .action(async (flags: { json?: boolean; port?: number; open: boolean }) => {
      const { openBrowser, startViewer } = await import('../ui/ui.part.js');
      const url = await startViewer(flags.port);
      output(flags, { url }, () => [`The viewer is at ${url}`, 'Press Ctrl-C to stop it.']);
      if (flags.open)
        await openBrowser(url, () => warn('No browser could be opened. Open the address yourself.'));
    });
}
