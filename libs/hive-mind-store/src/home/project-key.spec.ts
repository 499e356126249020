import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { followAliases, listProjects } from '../db/origins.js';
import { listFrames } from '../db/read.js';
import { updateFrame } from '../db/write.js';
import { scratchFolder, scratchStore } from '../store.support.js';
import { currentKey } from './project-key.js';
import { identifyProject } from './project.js';
import { setLinked, setPaused } from './settings/change.js';
import { loadSettings } from './settings/load.js';

const [API, AZURE] = ['github.com/acme/api', 'dev.azure.com/acme/web/_git/api'];
const home = scratchFolder();

function write(path: string, text: string) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text);
}

let clones = 0;

function clone(remote: string, more = '', folder = `clone-${clones++}`) {
  write(`${folder}/.git/config`, `[remote "origin"]\n\turl = ${remote}\n${more}`);
  return identifyProject(join(home, folder));
}

beforeAll(() => {
  jest.replaceProperty(process, 'env', { HOME: home });
  write(
    '.gitconfig',
    `[url "git@github-work:"]\n\tinsteadOf = gh:\n\tpushInsteadOf = push:
     [url "https://mirror.example.com/"]\n\tinsteadOf = https://github.com/
     [url "git@deep:group/"]\n\tinsteadOf = https://deep/
     [include]\n\tpath = .gitconfig\n[includeIf "gitdir:~/work/"]\n\tpath = ~/work.inc`,
  );
  write('work.inc', '[url "https://gitlab.com/acme/"]\n\tinsteadOf = gh:acme/');
  write(
    '.ssh/config',
    `Include conf.d/*\nHost github-* github.com-work !github-lab\n  HostName github.com # ours
     Host git.example.com\n  HostName gateway.example.net\nHost nas\n  HostName 192.0.2.7
     Match exec "false"\n  HostName never.example.com`,
  );
  write('.ssh/conf.d/work', 'host=forge\nhostname "%h.example.com"\nHost azure\nHostName ssh.dev.azure.com');
});

afterAll(() => jest.restoreAllMocks());

it.each([
  ['git@github-work:acme/api.git', API],
  ['git@github.com-work:acme/api.git', API],
  ['ssh://git@ssh.github.com:443/acme/api.git', API],
  ['gh:acme/api', API],
  ['https://github.com/acme/api', API],
  ['git@ssh.dev.azure.com:v3/acme/web/api', AZURE],
  ['azure:v3/acme/web/api', AZURE],
  ['https://acme@dev.azure.com/acme/web/_git/api', AZURE],
  ['https://acme.visualstudio.com/DefaultCollection/web/_git/api', AZURE],
  ['ssh://git@forge:2222/acme/api', 'forge.example.com/acme/api'],
  ['https://forge/acme/api', 'forge/acme/api'],
  ['git@github-lab:acme/api', 'github-lab/acme/api'],
  ['push:acme/api', 'push/acme/api'],
  ['git@git.example.com:acme/api', 'git.example.com/acme/api'],
  ['nas:acme/api', 'nas/acme/api'],
])('knows a clone of %s as %s', (remote, key) => {
  expect(clone(remote).key).toBe(key);
});

it("follows an insteadOf in the clone's own config, and one for the folder that it is in", () => {
  expect(clone('own:api', '[url "git@github.com:acme/"]\ninsteadOf = own:').key).toBe(API);
  expect(clone('gh:acme/api', '', 'work/api').key).toBe('gitlab.com/acme/api');
});

it('takes the name that the user has given a clone', () => {
  expect(clone('nas:api', '[hive-mind]\n\tproject = GitHub.com/acme/api').key).toBe(API);
});

it('gathers what was stored under other spellings, before and after any command has run', () => {
  const { store, add } = scratchStore();
  add('a clone', { project: { ...clone('git@github-work:acme/api'), key: 'github-work/acme/api' } });
  add('a deleted clone', { project: { key: 'gh/acme/api', root: join(home, 'gone'), repository: true } });
  add('an import', { project: { key: 'ssh.github.com/acme/api' } });
  add('another machine', { project: { key: 'github.com-work/acme/api', repository: true } });
  add('a fork', { project: clone('git@github.com:other/api') });
  add('over https', { project: clone('https://forge/acme/web') });
  const project = clone('https://github.com/acme/api');
  const seen = () => listFrames(store, { project, limit: 9 }).map(({ content }) => content);
  const all = ['a clone', 'a deleted clone', 'an import', 'another machine'];
  expect(seen().sort()).toEqual(all);
  followAliases(store);
  expect(seen().sort()).toEqual(all);
  expect(Object.fromEntries(listProjects(store).map(({ key, frames }) => [key, frames]))).toEqual({
    [API]: 3,
    'github.com-work/acme/api': 1,
    'github.com/other/api': 1,
    'forge/acme/web': 1,
  });
});

it('drops the digest that quotes a note from under another spelling, when that note is withdrawn', () => {
  const { store, add } = scratchStore();
  const note = add('Always squash.', {
    kind: 'note',
    project: { key: 'github.com-work/acme/api', repository: true },
  });
  const project = clone('https://github.com/acme/api');
  add('Decided: Always squash.', { kind: 'digest', project, sources: [note.uid] });
  updateFrame(store, note.id, { status: 'archived' });
  expect(listFrames(store, { project, kind: 'digest', limit: 1 })).toEqual([]);
});

it.each(['workspace:Team/Api', 'deep/group/api', '/home/dev/api', 'openclaw:no-folder'])(
  'leaves the stored key %s alone',
  (key) => {
    expect(currentKey(key)).toBe(key);
  },
);

it('keeps a pause and a link that were made under the old key', () => {
  const [dataDir, old, project] = [scratchFolder(), { key: 'github-work/acme/api' }, clone('gh:acme/api')];
  setPaused(dataDir, old, true);
  setLinked(dataDir, old, 'gh/acme/web', true);
  expect(loadSettings(dataDir, { project })).toMatchObject({ paused: true, linked: ['gh/acme/web'] });
  setPaused(dataDir, project, false);
  setLinked(dataDir, project, 'github.com/acme/web', false);
  expect(loadSettings(dataDir, { project })).toMatchObject({ paused: false, linked: [] });
});

it.each(['https://', 'git@:', 'ssh://git@', 'https://.git'])(
  'a clone whose remote %s names nothing is a project of its own, and is not paused',
  (remote) => {
    const project = clone(remote);
    expect(project.key).toBe(project.root);
    expect(loadSettings(scratchFolder(), { project }).paused).toBe(false);
  },
);
