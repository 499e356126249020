import { join } from 'node:path';
import { type Lifecycle, machineOf, makeHandlers, runHook } from '@waggle/hive-mind-hooks-core';
import { readHealth } from '@waggle/hive-mind-hooks-core/internal';
import { makeFrame } from '@waggle/hive-mind-shim-core';
import { isRecord, safeJsonParse } from '@waggle/hive-mind-shim-core/internal';
import { getFrame, loadSettings, openStore, recall, saveFrame, searchFrames } from '@waggle/hive-mind-store';
import { SETTINGS } from '@waggle/hive-mind-store/internal';
import { scratchHome } from '@waggle/hive-mind-testing';
import fc from 'fast-check';
import { allTools } from '../choose-tools.js';
import { readExport } from '../import/export-file.js';
import { importContext } from '../import/find-history.js';
import { sessionReader } from '../import/history.js';
import { ingest } from '../import/ingest.js';
import { runs } from './runs.support.js';

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.uint8Array().map((bytes) => Buffer.from(bytes).toString('utf16le')),
  fc.string({
    unit: fc.constantFrom('"', '*', ' NEAR(', ' OR ', '\0', '\\', "'", '%', ':', 'word ', '\ud800'),
  }),
);
const anything = fc.oneof(
  text,
  fc.jsonValue({ maxDepth: 2 }),
  fc.constant({ toString: 1 }),
  fc.constant(undefined),
);

/** A value in which any part, at any depth, may have been replaced by anything. */
function spoiled(value: unknown): fc.Arbitrary<unknown> {
  const kept = Array.isArray(value)
    ? fc.tuple(...value.map(spoiled))
    : isRecord(value)
      ? fc.record(Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, spoiled(inner)])))
      : fc.constant(value);
  return fc.oneof({ arbitrary: kept, weight: 5 }, anything);
}

const bytesOrSpoiled = (value: unknown) =>
  fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    { arbitrary: spoiled(value).map((given) => Buffer.from(JSON.stringify(given) ?? '')), weight: 5 },
  );

function newPlace() {
  const box = scratchHome();
  return { box, place: { dataDir: box.dataDir, cwd: box.home, project: { key: 'example.com/acme/api' } } };
}

it.each(allTools().filter(({ runtime }) => runtime))(
  '$name: hooks take any input without tripping',
  async (tool) => {
    const { box } = newPlace();
    const turn = {
      cwd: box.folder('project'),
      session: 's',
      prompt: 'Which queue?',
      reply: 'The walrus queue.',
    };
    const event = fc
      .constantFrom(...makeHandlers(tool.adapter))
      .chain((handler) =>
        fc.tuple(
          fc.constant(handler),
          bytesOrSpoiled(tool.samplePayload(handler.lifecycle as Lifecycle, turn)),
        ),
      );
    const property = fc.asyncProperty(event, async ([handler, input]) => {
      const exit = jest.fn();
      const writeStdout = (output: string) => expect(isRecord(safeJsonParse(output))).toBe(true);
      const argv = ['--deadline-ms', '30000'];
      await runHook(handler, {
        env: box.env,
        argv,
        readStdin: async () => input.toString(),
        writeStdout,
        exit,
      });
      expect(exit.mock.calls).toEqual([[0]]);
      // Failing open would hide a slip in our code, but the record of the last error does not.
      expect(readHealth(box.dataDir, tool.name).lastError?.message ?? '').toMatch(
        /^$|not a JSON object|transcript|null bytes/,
      );
    });
    await fc.assert(property, runs(12, 100));
  },
);

const CLAUDE_LINE = {
  type: 'user',
  uuid: 'u',
  promptId: 'p',
  sessionId: 's',
  cwd: '/srv/project',
  timestamp: '2026-01-02T03:04:05Z',
  message: { role: 'user', content: [{ type: 'text', text: 'Hello' }] },
};
const CODEX_LINES = [
  { timestamp: '2026-01-02T03:04:05Z', type: 'session_meta', payload: { id: 's', cwd: '/srv/project' } },
  { timestamp: '2026-01-02T03:04:05Z', type: 'event_msg', payload: { type: 'task_started', turn_id: 't' } },
  {
    timestamp: '2026-01-02T03:04:05Z',
    type: 'event_msg',
    payload: { type: 'user_message', message: 'Hello' },
  },
];
const EXPORT_LINE = {
  content: 'Hello',
  uid: 'u',
  kind: 'note',
  project: '/srv/project',
  parent: 1,
  created_at: '2026-01-02',
  files: ['a'],
};

it('every importer takes any lines, and stores or reports them', async () => {
  const { box, place } = newPlace();
  const store = openStore(box.dataDir);
  const lines = fc.tuple(...[CLAUDE_LINE, ...CODEX_LINES, EXPORT_LINE].map(bytesOrSpoiled));
  const property = fc.asyncProperty(lines, async (given) => {
    const last = Buffer.from(JSON.stringify({ content: 'the last line' }));
    const path = box.write(
      'lines.jsonl',
      Buffer.concat([Buffer.from('\n'), ...given.flatMap((line) => [line, Buffer.from('\n')]), last]),
    );
    await ingest(
      store,
      allTools().map((tool) => sessionReader(tool, importContext(machineOf(box.env)))({ path })),
    );
    const { added, known } = await ingest(store, [readExport(path, place)]);
    expect(added + known).toBeGreaterThan(0);
  });
  await fc.assert(property, runs(30, 400));
});

const LINES = '{"content":"größe"}\r\n\r\n{"content":"plain"}';
it.each([
  ['UTF-8 with a BOM', Buffer.from(`\uFEFF${LINES}`), 'größe'],
  ['UTF-16 LE', Buffer.from(`\uFEFF${LINES}`, 'utf16le'), 'größe'],
  ['UTF-16 BE', Buffer.from(`\uFEFF${LINES}`, 'utf16le').swap16(), 'größe'],
  ['Latin-1', Buffer.from(LINES, 'latin1'), expect.stringContaining('line 1: not valid UTF-8')],
])('an import saved as %s is read as it was meant, or the line is named', async (_, bytes, first) => {
  const { box, place } = newPlace();
  const read: string[] = [];
  for await (const item of readExport(box.write('saved.jsonl', bytes), place))
    read.push('problem' in item ? item.problem : item.frame.content);
  expect(read).toEqual([first, 'plain']);
});

it('any text is stored as it was given, and is a valid query', () => {
  const { box, place } = newPlace();
  const { project } = place;
  const store = openStore(box.dataDir);
  const property = fc.property(text, (words) => {
    const frame = makeFrame({ content: `${words} walrus`, tool: 'codex', project });
    const { id } = saveFrame(store, frame);
    expect(getFrame(store, id ?? 0)?.content).toBe(Buffer.from(frame.content).toString());
    expect(searchFrames(store, `${words} walrus`, { project, limit: 5 })).not.toEqual([]);
    expect(recall(store, words, { project })).toBeDefined();
  });
  fc.assert(property, runs(40, 400));
});

describe('a settings file', () => {
  const { box } = newPlace();
  function load(bytes: string | Buffer) {
    box.write(join(box.dataDir, 'config.json'), bytes);
    return loadSettings(box.dataDir);
  }

  it('gives settings or a problem that names it, whatever it holds', () => {
    const defaults = Object.fromEntries(Object.entries(SETTINGS).map(([key, spec]) => [key, spec.default]));
    const property = fc.property(bytesOrSpoiled(defaults), (bytes) => {
      for (const problem of load(bytes).problems) expect(problem).toContain('config.json');
    });
    fc.assert(property, runs(100, 1000));
  });

  const saved = '\uFEFF{\r\n\t"sidecarUrl": "größe"\r\n}\r\n';
  it.each([
    ['UTF-8 with a BOM', Buffer.from(saved)],
    ['UTF-16 LE', Buffer.from(saved, 'utf16le')],
    ['UTF-16 BE', Buffer.from(saved, 'utf16le').swap16()],
  ])('is read from %s', (_, bytes) =>
    expect(load(bytes)).toMatchObject({ sidecarUrl: 'größe', problems: [] }),
  );
});
