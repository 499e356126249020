import { makeFrame } from '@waggle/hive-mind-shim-core';
import { saveFrame } from '@waggle/hive-mind-store';
import { cliUser } from '@waggle/hive-mind-testing';

const VALUE = 'k7zanzibar41quux';

it('forgets a value from stdin, and no import brings it back', async () => {
  const { box, ok, run, importFrames } = cliUser();
  await ok('remember', `Use ${VALUE} for staging.`);
  const exported = JSON.parse(await ok('export'));
  const { stdout } = await run(['forget', '--matching', '--json'], { input: `${VALUE}\r\n` });
  expect(JSON.parse(stdout)).toEqual({ forgotten: [], changed: [1], files: 0, erased: true });
  await importFrames([exported, { content: `Again ${VALUE}.` }]);
  expect(box.filesHolding('zibar41')).toEqual([]);
  expect(box.contents().sort()).toEqual(['Again [redacted].', 'Use [redacted] for staging.']);
});

it.each([
  [['--matching'], 'No value was given'],
  [['--matching', 'two', 'words'], 'Quote a value'],
  [['--matching', VALUE, '--project'], 'Give either'],
])('refuses forget %j', async (args, cause) => {
  expect(await cliUser().run(['forget', ...args])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining(cause),
  });
});

it('scrubs an old frame, which a dry run only names', async () => {
  const { box, ok, json } = cliUser();
  const content = `Push with ghp_${VALUE.padEnd(36, 'Ab3')} today.`;
  const frame = makeFrame({ content: 'x', tool: 'codex', project: null });
  box.inStore((store) => saveFrame(store, { ...frame, content }));
  expect(await ok('scrub', '--dry-run')).toBe('Would erase secrets from 1 frame (#1).\n');
  expect(await json('scrub')).toEqual({ dryRun: false, changed: [1], files: 0, erased: true });
  expect(box.filesHolding('zibar41')).toEqual([]);
});
