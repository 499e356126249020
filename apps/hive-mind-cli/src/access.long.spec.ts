import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, cliUser, hooksOf, startViewer } from '@waggle/hive-mind-testing';
import { toolNamed } from './choose-tools.js';
import { newUser } from './cli.support.js';
import { claude as record, claudeSession } from './import/records.support.js';
import { asLines } from './import/sessions.support.js';

const QUESTION = 'What does the tapir ledger hold?';
const KEY = 'example.com/acme/zoo';

/** Someone with memory of a project, which every other project may draw on. */
async function zookeeper() {
  const user = newUser();
  const { box } = user;
  const cwd = box.repository('project', `https://${KEY}.git`);
  await user.ok('install', 'claude-code', 'openclaw');
  await user.claude.turn({
    session: 'earlier',
    prompt: 'Describe the ledger.',
    reply: 'The tapir ledger holds okapi.',
  });
  await user.importFrames([{ content: 'The tapir ledger may hold okapi.', status: 'proposed' }]);
  box.write(
    '.hive-mind/config.json',
    JSON.stringify({ 'openclaw.projects': ['all'], learningTool: 'claude-code' }),
  );
  box.program('claude', `/bin/cat > ${box.home}/asked; echo []`);

  const elsewhere = cliUser(box, box.folder('elsewhere'));
  const [{ from }] = JSON.parse(await user.call('recall_memory', { query: QUESTION }));
  return { ...user, cwd, elsewhere, workspace: from.replace('workspace:', '') };
}

type Way = (user: Awaited<ReturnType<typeof zookeeper>>, words: string) => Promise<unknown>;

const TO_A_MODEL: Record<string, Way> = {
  'session start': ({ claude }) => claude.play('session-start', { session: 'start' }),
  prompt: ({ claude }) => claude.play('user-prompt-submit', { session: 'ask', prompt: QUESTION }),
  "another project's hook": ({ box }) =>
    hooksOf(box, toolNamed('openclaw')).play('user-prompt-submit', { prompt: QUESTION }),
  'context command': ({ ok }) => ok('context', QUESTION),
  async "viewer's preview"({ box, elsewhere }) {
    const { url, stop } = await startViewer(box, CLI, elsewhere.cwd);
    const body = JSON.stringify({ project: KEY, prompt: QUESTION });
    const headers = { 'content-type': 'application/json', origin: url.origin };
    const response = await fetch(new URL(`/api/context${url.search}`, url), {
      method: 'POST',
      headers,
      body,
    });
    return response.text().finally(stop);
  },
  get_context: ({ call }) => call('get_context', { task: QUESTION }),
  recall_memory: ({ call }) => call('recall_memory', { query: QUESTION }),
  get_frames: ({ call }) => call('get_frames', { ids: [1] }),
  list_inbox: ({ call }) => call('list_inbox', {}),
  'recall_memory, all scopes': ({ elsewhere }) =>
    elsewhere.call('recall_memory', { query: '', scope: 'all' }),
  'recall_memory, by workspace': ({ elsewhere, workspace }) =>
    elsewhere.call('recall_memory', { query: QUESTION, workspace }),
  'get_frames from elsewhere': ({ elsewhere }) => elsewhere.call('get_frames', { ids: [2] }),
};

const LEARNING: Record<string, Way> = {
  async 'learning job'({ box, cwd, run }) {
    await run(['job', 'learn', JSON.stringify({ project: { key: KEY, root: cwd }, session: 'earlier' })]);
    return existsSync(join(box.home, 'asked')) && box.read('asked');
  },
};

const TO_A_PERSON: Record<string, Way> = {
  search: ({ ok }) => ok('search', 'tapir'),
  export: ({ ok }) => ok('export'),
};

const TURNS: Record<string, Way> = {
  'prompt hook': ({ claude }, prompt) => claude.play('user-prompt-submit', { prompt }),
  'stop hook': ({ claude }, reply) => claude.play('stop', { reply }),
  'session import': ({ box, cwd, elsewhere }, words) =>
    elsewhere.run([
      'import',
      box.write('session.jsonl', asLines(claudeSession(cwd, [record.prompt(words)]))),
    ]),
  'save_memory, as a turn': ({ call }, words) =>
    call('save_memory', { content: `[hm session:s src:codex event:stop] ${words}` }),
};

const NOTES: Record<string, Way> = {
  save_memory: ({ call }, content) => call('save_memory', { content }),
  'save_memory, by workspace': ({ elsewhere, workspace }, content) =>
    elsewhere.call('save_memory', { content, workspace }),
};

const RESTORING: Record<string, Way> = {
  'export import': ({ elsewhere }, content) => elsewhere.importFrames([{ content, project: KEY }]),
};

const BY_HAND: Record<string, Way> = { remember: ({ ok }, words) => ok('remember', words) };

const [OUT, IN] = [
  { ...TO_A_MODEL, ...LEARNING, ...TO_A_PERSON },
  { ...TURNS, ...NOTES, ...RESTORING, ...BY_HAND },
];
const inRepository =
  (text: string): Way =>
  async ({ box }) =>
    box.write('project/.hive-mind.json', text);

it.each<[string, Way, object[]]>([
  ['nothing set', async () => undefined, [OUT, IN]],
  ['a paused project', ({ ok }) => ok('pause'), [TO_A_PERSON, BY_HAND]],
  ['`recall: off`', inRepository('{"recall":"off"}'), [TO_A_PERSON, IN]],
  [
    '`capture: false`',
    inRepository('{"capture":false}'),
    [TO_A_MODEL, TO_A_PERSON, NOTES, RESTORING, BY_HAND],
  ],
  [
    'a pause in a settings file that has since got a stray comma',
    async ({ box, ok }) => {
      await ok('pause');
      box.write('.hive-mind/config.json', box.read('.hive-mind/config.json').replace('{', '{,'));
    },
    [TO_A_PERSON, BY_HAND],
  ],
])('with %s, exactly the expected ways in and out are open', async (_state, arrange, open) => {
  const user = await zookeeper();
  await arrange(user, '');
  const found: string[] = [];
  for (const [name, way] of Object.entries(OUT))
    if (JSON.stringify(await way(user, '')).includes('okapi')) found.push(name);
  for (const [name, way] of Object.entries(IN)) await way(user, `Came by ${name}.`);
  const stored = user.box.frames().filter(({ project }) => project === KEY);
  found.push(
    ...Object.keys(IN).filter((name) => stored.some(({ content }) => content === `Came by ${name}.`)),
  );
  expect(found.sort()).toEqual(open.flatMap((ways) => Object.keys(ways)).sort());
});

it('names the file, line and cause of settings that cannot be parsed, in status and in verify', async () => {
  const { box, ok, run } = newUser();
  await ok('install', 'claude-code');
  const path = box.write('.hive-mind/config.json', '{\n  "recall": "off"\n  "capture": true\n}');
  const named = new RegExp(`${path}.*line 3.*comma`);
  expect(await ok('status')).toMatch(named);
  expect(await run(['verify'])).toMatchObject({ exit: 1, stdout: expect.stringMatching(named) });
});
