import { cliUser, hooksOf } from '@waggle/hive-mind-testing';
import { toolNamed } from './choose-tools.js';

export function newUser() {
  const user = cliUser();
  return {
    ...user,
    claude: hooksOf(user.box, toolNamed('claude-code')),
    codex: hooksOf(user.box, toolNamed('codex')),
  };
}

export const contentsOf = (frames: { content: string }[]) => frames.map(({ content }) => content);
