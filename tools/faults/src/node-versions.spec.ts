import { CLI } from '@waggle/hive-mind-testing';
import { newUser } from './user.support.js';

const other = process.env.OTHER_NODE ?? '';

(other ? it : it.skip)('shares one store between this Node and the one that OTHER_NODE names', async () => {
  const { box, cwd, ok, say } = newUser();
  const onOther = (...args: string[]) => box.spawn(other, [CLI, ...args], { cwd });
  expect(await onOther('install', 'claude-code')).toMatchObject({ exit: 0 });
  await say('the walrus queue');
  await ok('install', 'claude-code');
  await say('the heron queue');
  for (const found of [await ok('search', 'queue'), (await onOther('search', 'queue')).stdout]) {
    expect(found).toContain('walrus');
    expect(found).toContain('heron');
  }
});
