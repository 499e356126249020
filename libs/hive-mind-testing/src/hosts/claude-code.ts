import { FAKE_KEY, type Rig, type Turn } from './types.js';
import { anthropicMessages } from './wire-formats.js';

function flags({ edit, resume, args = [] }: Turn): string[] {
  return [
    // With these, stdout reports each hook's output and exit code.
    ...['-p', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
    ...(edit ? ['--permission-mode', 'acceptEdits'] : []),
    ...(resume ? ['--continue'] : []),
    ...args,
  ];
}

export const claudeCode: Rig = {
  wire: anthropicMessages,
  features: ['resume', 'compact', 'edit'],
  connect: (url) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: FAKE_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  }),
  createFile: (path) => ({ tool: 'Write', input: { file_path: path, content: 'hello\n' } }),
  async drive(turn, host) {
    const send = (prompt: string): ReturnType<typeof host.run> => host.run([...flags(turn), '--', prompt]);
    if (!turn.compact) return send(turn.prompt);
    // Claude Code 2.1.358 takes /compact as a run of its own.
    const first = await send('/compact');
    if (first.exit !== 0) return first;
    const { exit, stdout, stderr } = await send(turn.prompt);
    return { exit, stdout: first.stdout + stdout, stderr: first.stderr + stderr };
  },
};
