import { cliUser, scratchHome, sendHook } from '@waggle/hive-mind-testing';
import { type HostName, runTurn, type Turn } from '@waggle/hive-mind-testing/hosts';

/** Worded so that no note is drawn from it, which would be a second memory with the same text. */
export const FACT = 'The billing queue is called walrus.';

/** A user who has saved `FACT` through Claude Code's hooks, and now installs another tool. */
export async function userWithFact(
  tool: string,
  { flags = [], files = {} }: { flags?: string[]; files?: Record<string, string> } = {},
) {
  const box = scratchHome();
  const cwd = box.repository('api');
  const { ok: cli } = cliUser(box, cwd);
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  await cli('install', 'claude-code');
  await sendHook(box, 'claude-code', 'Stop', { session_id: 'earlier', cwd, last_assistant_message: FACT });
  await cli('install', tool, ...flags);
  return {
    box,
    cwd,
    cli,
    turns: () =>
      box
        .frames()
        .filter(({ kind, session }) => (kind === 'prompt' || kind === 'reply') && session !== 'earlier'),
    /** Runs a turn of the real host, and gives what its model was sent. */
    async ask(turn: Pick<Turn, 'prompt' | 'reply'> & Partial<Turn>) {
      const result = await runTurn(tool as HostName, { home: box.home, cwd, ...turn });
      expect(result).toMatchObject({ exit: 0 });
      return result.requests;
    },
  };
}
