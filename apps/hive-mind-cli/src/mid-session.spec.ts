import { join } from 'node:path';
import { newUser } from './cli.support.js';

const TURNS = [
  ['why is the walrus queue slow?', 'The walrus queue polls its broker every 9 seconds.'],
  ['summarize what we have so far', 'So far we have summarized the ledger export and addressed comment 7.'],
  ['the thumbnail build dies', 'Error: ENOSPC in thumbnail cache. Pruning the thumbnail cache mends it.'],
  ['add rounding', '`roundLedgerTotal` rounds half to even.'],
  ['pick a mailer for the newsletter', 'The newsletter goes out through Postmark.'],
];

async function inSession(settings = {}) {
  const { box, cwd, claude, ok, importFrames } = newUser();
  await ok('install', 'claude-code');
  const frames = TURNS.flatMap(([prompt, reply], i) => [
    { uid: `p${i}`, kind: 'prompt', session: `s${i}`, content: prompt },
    { uid: `r${i}`, kind: 'reply', session: `s${i}`, content: reply, parent: `p${i}` },
  ]);
  await importFrames(frames);
  box.write(join(box.dataDir, 'config.json'), JSON.stringify(settings));
  let turns = 0;
  async function say(prompt: string, reply?: string) {
    const turn = { cwd, session_id: 'now', prompt_id: `turn-${turns++}` };
    const { stdout } = await claude.send('user-prompt-submit', { ...turn, prompt });
    if (reply) await claude.send('stop', { ...turn, last_assistant_message: reply });
    return stdout;
  }
  return { say, compact: () => claude.send('pre-compact', { cwd, session_id: 'now' }) };
}

it('adds nothing to a follow-up or a topic that the session has covered, and still answers what is new', async () => {
  const { say } = await inSession();
  await say('look around', 'I read the walrus queue and its broker.');
  await say('go on', 'The walrus queue has one broker.');
  for (const prompt of [
    'address 7',
    'summarize what we have so far',
    'make the walrus queue broker faster',
    'why do we poll the walrus broker?',
  ])
    expect([prompt, await say(prompt)]).toEqual([prompt, '']);
  expect(await say('how did we explain the slow walrus queue?')).toContain('every 9 seconds');
  expect(await say('now I get Error: ENOSPC in thumbnail cache')).toContain('Pruning');
  expect(await say('ok, also call roundLedgerTotal there')).toContain('half to even');
  expect(await say('which mailer sends the newsletter?')).toContain('Postmark');
});

it('answers a new name in mid-session with the turns that hold it, and "how do we" on a new topic', async () => {
  const { say } = await inSession();
  await say('look around', 'I read the walrus queue.');
  const given = await say('ok, also call roundLedgerTotal when pruning the thumbnail cache');
  expect([given.includes('half to even'), given.includes('ENOSPC')]).toEqual([true, false]);
  expect(await say('how do we send the newsletter?')).toContain('Postmark');
});

it('gives a session no more than maxSessionChars, until it is compacted', async () => {
  const { say, compact } = await inSession({ maxSessionChars: 700 });
  expect(await say('why is the walrus queue slow?')).toContain('every 9 seconds');
  expect(await say('which mailer sends the newsletter?')).toBe('');
  await compact();
  expect(await say('how did we send the newsletter?')).toContain('Postmark');
});
