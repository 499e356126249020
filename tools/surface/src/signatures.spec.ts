import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { signatureBreaks } from './signatures.js';

const released = readFileSync(
  fileURLToPath(new URL('../released/exports.d.ts', import.meta.url).href),
  'utf8',
);

/** The breaks once `from` has become `to` in the released declaration of that name. */
function breaksAfter(name: string, from: string, to: string): string[] {
  const declaration = new RegExp(`^(?:declare )?\\w+ ${name}\\b.*`, 'm');
  const current = released.replace(declaration, (line) => line.replace(from, to));
  expect(current).not.toBe(released);
  return signatureBreaks(released, current);
}

it.each([
  ['a removed parameter', 'reviewNote', ', reviewer: string', '', 'store reviewNote(reviewer) has gone'],
  [
    'a removed optional parameter',
    'runToolBin',
    ', name?: string',
    '',
    'hooks-core runToolBin(name) has gone',
  ],
  [
    'a retyped parameter',
    'updateFrame',
    'id: number',
    'id: string',
    'store updateFrame(id) was number and is now string',
  ],
  ['a parameter that takes less', 'getFrame', 'number | string', 'number', 'store getFrame(idOrUid) was'],
  ['a constant of another type', 'FORMAT_VERSION', '1', '"1"', 'store FORMAT_VERSION was number'],
  ['a new required parameter', 'getFrame', ')', ', by: string)', 'store getFrame(by) is now required'],
  ['a parameter made required', 'runToolBin', 'name?', 'name', 'hooks-core runToolBin(name) is now required'],
  ['a result made asynchronous', 'remember', '): Frame', '): Promise<Frame>', 'store remember() was'],
  [
    'a result that can now be missing',
    'remember',
    '): Frame',
    '): Frame | undefined',
    'store remember() was',
  ],
  ['a result without a member', 'Ranked', 'score: number;', '', 'store searchFrames().score has gone'],
  ['a new kind of result', 'SaveResult', "'known'", "'known' | 'paused'", 'store saveFrame().outcome was'],
  ['a result made read-only', 'recall', 'MemoryHit[]', 'readonly MemoryHit[]', 'store recall() was'],
  [
    'a generic result that has changed',
    'parseWithinLimits',
    '): T;',
    '): T[];',
    'hooks-core parseWithinLimits() was',
  ],
  [
    'a lost type guard',
    'isRecord',
    'value is Record<string, unknown>',
    'boolean',
    'isRecord is no longer a type guard',
  ],
  ['a removed option', 'InstallOptions', 'dryRun?: boolean;', '', 'InstallOptions.dryRun has gone'],
  [
    'an option made required',
    'InstallOptions',
    'dryRun?',
    'dryRun',
    'hooks-core InstallOptions.dryRun is now required',
  ],
  ['a removed optional member', 'MemoryHit', 'frame?: Frame;', '', 'shim-core MemoryHit.frame has gone'],
  [
    'a removed member of HookContext',
    'HookContext',
    'logger: Logger;',
    '',
    'hooks-core HookContext.logger has gone',
  ],
  [
    'a member of HookContext made optional',
    'HookContext',
    'logger:',
    'logger?:',
    'HookContext.logger is now optional',
  ],
  ['a removed member of the session', 'SessionState', 'shared?: boolean;', '', '.session.shared has gone'],
  ['a fifth Lifecycle', 'LIFECYCLES', '"stop"', '"stop", "session-end"', 'hooks-core Lifecycle was'],
  [
    'a narrower parameter of a method',
    'HookHandler',
    'payload: unknown',
    'payload: object',
    'HookHandler.run(payload) was',
  ],
  [
    'a wider parameter of a method',
    'MemoryBridge',
    'query: string',
    'query: string | null',
    'MemoryBridge.recallMemory(query) was',
  ],
  [
    'more asked of a bridge',
    'MemoryBridge',
    'pruned: number;',
    'pruned: number; kept: number;',
    'MemoryBridge.cleanupFrames().kept is new',
  ],
  [
    'a History that must yield something else',
    'History',
    '<PastEvent>',
    '<SampleTurn>',
    'hooks-core History.read().kind has gone',
  ],
  ...['MemoryBridge', 'EventAdapter', 'HookTool', 'History', 'PastEvent'].map((name) => [
    `a new required member of ${name}`,
    name,
    '{',
    '{ extra(): void;',
    ` ${name}.extra is new and required`,
  ]),
])('fails on %s, and names the export', (_, name, from, to, message) => {
  expect(breaksAfter(name, from, to).join('\n')).toContain(message);
});

it.each([
  ['an optional parameter', 'getFrame', ')', ', options?: { raw: boolean })'],
  [
    'an optional parameter of a method',
    'MemoryBridge',
    'frame: NewFrame',
    'frame: NewFrame, signal?: AbortSignal',
  ],
  ['a renamed parameter', 'getFrame', 'idOrUid:', 'key:'],
  ['a parameter that takes more', 'updateFrame', 'id: number', 'id: number | string'],
  ['a raised format', 'FORMAT_VERSION', '1', '2'],
  ['an optional field in a result', 'InstallResult', '{', '{ skipped?: string[];'],
  ['an overload', 'getFrame', 'declare', 'declare function getFrame(uid: string): Frame; declare'],
  ['a result where there was none', 'runHooks', '): void', '): number'],
  ['a result that says more', 'Ranked', '{', '{ evidence: string[];'],
  ['a new setting', 'SETTINGS', '{', '{ extra: SettingSpec<number>;'],
  ['more in HookContext', 'HookContext', '{', '{ caller: string;'],
  ['more in AdapterContext', 'AdapterContext', '{', '{ caller: string;'],
  ...['MemoryBridge', 'EventAdapter', 'HookTool', 'History', 'PastEvent', 'Frame'].map((name) => [
    `an optional member of ${name}`,
    name,
    '{',
    '{ extra?: string;',
  ]),
])('passes %s', (_, name, from, to) => {
  expect(breaksAfter(name, from, to)).toEqual([]);
});

it('passes a new export and a new entry point', () => {
  const current = `${released.replace('export { FORMAT_VERSION,', '$& extra,')}
    declare function extra(needed: string): void;
    declare namespace another { export { extra }; }
    export { another as '@waggle/hive-mind-another' };`;
  expect(current).toContain('FORMAT_VERSION, extra,');
  expect(signatureBreaks(released, current)).toEqual([]);
});

it('passes a private type under a new name', () => {
  expect(signatureBreaks(released, released.replaceAll('SaveResult', 'Saved'))).toEqual([]);
});

it('refuses declarations that name an unknown type, which would match anything', () => {
  expect(() => breaksAfter('getFrame', 'Store', 'Missing')).toThrow("Cannot find name 'Missing'");
});
