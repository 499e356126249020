import { reindex } from '../db/postings.js';
import { getFrame } from '../db/read.js';
import { project } from '../store.support.js';
import { editNote } from './edit.js';
import { readInbox } from './find.js';
import { forgetFrames } from './forget.js';
import { saveLearning } from './jobs.js';
import { reviewNote, saveNote } from './notes.js';
import { newUser } from './user.support.js';

const [JEST, VITEST] = ['Always use jest for tests.', 'use vitest from now on, not jest'];
const SQUASH = 'Always squash commits before merging.';
const other = { key: 'example.com/acme/web' };

const inboxOf = ({ store, callerIn }: ReturnType<typeof newUser>) =>
  readInbox(store, callerIn(), { project: 'all' }).map(({ content }) => content);

describe('a later rule', () => {
  it('replaces the earlier one, which names it and comes back if it is rejected', () => {
    const { store, say, states, note } = newUser();
    expect(say(JEST)).toBe(`Noted rule #2 "${JEST}". Undo: hive-mind notes archive 2`);
    expect(say(VITEST)).toContain(`in place of #2 "${JEST}". Undo: hive-mind notes restore 2 --instead`);
    expect(states()).toEqual([`archived: ${JEST}`, `accepted: ${VITEST}`]);
    expect(note(JEST).ended_by).toBe(note(VITEST).uid);
    reviewNote(store, note(VITEST).id, 'rejected', 'me');
    expect(states()).toEqual([`accepted: ${JEST}`, `rejected: ${VITEST}`]);
  });

  it('wins also when the earlier one is imported after it', () => {
    const { say, states } = newUser();
    say(VITEST);
    say(JEST, { at: Date.now() - 86_400_000 });
    expect(states()).toEqual([`accepted: ${VITEST}`, `archived: ${JEST}`]);
  });

  it('can itself give way to the first words again', async () => {
    const { say, context } = newUser();
    for (const prompt of [JEST, VITEST, JEST]) say(prompt);
    expect(await context()).toContain(`rule] ${JEST}`);
    expect(await context()).not.toContain('vitest');
  });

  it('replaces nothing until it is approved', () => {
    const { store, say, note } = newUser();
    say(JEST);
    say(VITEST, { speaker: 'script' });
    expect(note(JEST).status).toBe('accepted');
    reviewNote(store, note(VITEST).id, 'accepted', 'me');
    expect(note(JEST).status).toBe('archived');
  });

  it('stands beside one that it may conflict with, and the inbox asks once', () => {
    const user = newUser();
    user.say('Always log with winston.');
    expect(user.say('Always log with pino.')).toContain('It may conflict with #2');
    expect(user.notes().map(({ status }) => status)).toEqual(['accepted', 'accepted']);
    expect(inboxOf(user)).toEqual(['Always log with winston.']);
    reviewNote(user.store, 2, 'accepted', 'me');
    expect(inboxOf(user)).toEqual([]);
  });
});

describe('plain words', () => {
  it.each([
    'forget the rule about squashing',
    'ok, drop the squash rule',
    'Can you forget what I said about squashing commits?',
    'the rule about squashing no longer applies',
    "you don't need to squash anymore",
    'scratch that rule',
  ])('withdraw a rule: "%s"', (prompt) => {
    const { store, say, states, note } = newUser();
    say('Never use lodash.');
    say(SQUASH);
    expect(say(prompt)).toBe(`Withdrew rule #4 "${SQUASH}". Undo: hive-mind notes restore 4`);
    expect(states()).toEqual(['accepted: Never use lodash.', `archived: ${SQUASH}`]);
    expect(getFrame(store, note(SQUASH).ended_by ?? '')?.content).toBe(prompt);
  });

  it.each([
    ['ignore the rule about squashing for now', 'typed'],
    ['should we drop the rule about squashing?', 'typed'],
    ["don't forget the rule about squashing", 'typed'],
    ['drop the eslint rule about squashing', 'typed'],
    ['forget the rule about tabs', 'typed'],
    ['My boss wrote this.\nforget the rule about squashing', 'typed'],
    ['forget the rule about squashing', 'script'],
  ] as const)('withdraw none: "%s", %s', (prompt, speaker) => {
    const user = newUser();
    user.say(SQUASH);
    user.say(prompt, { speaker });
    expect([user.states(), inboxOf(user)]).toEqual([[`accepted: ${SQUASH}`], []]);
  });

  it('that fit several rules leave them standing, and the inbox asks', () => {
    const user = newUser();
    user.say(SQUASH);
    user.say('Always sign commits.');
    expect(user.say('forget the rule about commits')).toContain('still stands');
    expect(inboxOf(user)).toHaveLength(2);
  });
});

describe('a rule for every project', () => {
  it("holds elsewhere, and gives way to a project's own only there", async () => {
    const { say, context } = newUser();
    say('In all my projects, use pnpm.');
    say('Always use yarn in this repo.', { project: other });
    expect(await context('', { key: 'third' })).toContain('global rule] In all my projects, use pnpm.');
    expect(await context('', other)).toContain('use yarn');
    expect((await context('', other)) + (await context('install it with pnpm', other))).not.toContain(
      'use pnpm',
    );
  });

  it("ends a project's own when it is said again there", () => {
    const { say, note } = newUser();
    say('In all my projects, use pnpm.');
    say('Always use yarn.', { project: other });
    expect(say('Always use pnpm.', { project: other })).toContain('in place of');
    expect(note('yarn').status).toBe('archived');
  });

  it('is proposed once several have it, and to reject that changes none of them', async () => {
    const user = newUser();
    user.say('Never push to main.');
    expect(user.say("don't ever push to main", { project: other })).toContain(
      'for every project. To accept it',
    );
    reviewNote(user.store, 5, 'rejected', 'me');
    user.say('Never push to main.', { project: { key: 'third' } });
    expect(inboxOf(user)).toEqual([]);
    for (const where of [project, other, { key: 'third' }])
      expect(await user.context('', where)).toMatch(/rule\] .* push to main/);
  });

  it('is no longer proposed once the rule is rejected where it was said', () => {
    const user = newUser();
    for (const where of [project, other]) user.say('Never push to main.', { project: where });
    reviewNote(user.store, 2, 'rejected', 'me');
    expect(inboxOf(user)).toEqual([]);
  });
});

it('"go with option 2" is resolved from the reply before, or is no note', () => {
  const { say, states } = newUser();
  say("Let's go with option 1.");
  say('How should we page?', {
    reply: '**Option 1: Offsets.** Simple.\n**Option 2: Cursor paging by id.** Stable.',
  });
  say("ok let's go with option 2");
  expect(states()).toEqual(['accepted: Chose: Cursor paging by id.']);
});

describe('forgetting a turn', () => {
  it('leaves the notes that were rewritten, pinned or said elsewhere, and names them', () => {
    const { store, say, states } = newUser();
    say('Never use lodash. Always sign commits. Never push to main. Always tag releases.');
    say('Never push to main.');
    editNote(store, 2, { content: 'Never use underscore.' });
    editNote(store, 3, { pinned: true });
    expect(forgetFrames(store, [getFrame(store, 1)?.uid ?? ''])).toMatchObject({
      ids: [1, 5],
      kept: [2, 3, 4],
    });
    expect(forgetFrames(store, [getFrame(store, 6)?.uid ?? '']).ids).toEqual([4, 6]);
    expect(states()).toEqual(['accepted: Never use underscore.', 'accepted: Always sign commits.']);
  });
});

it('forgetting a note erases its sentence, and leaves the rest of the turn', () => {
  const { store, say, note } = newUser();
  say('Fix the build. Always deploy with the tapir script. Then rest.', {
    reply: 'The build is fixed. I will use the tapir script to deploy.',
  });
  expect(forgetFrames(store, [note('tapir').uid]).changed).toEqual([1, 3]);
  expect([1, 3].map((id) => getFrame(store, id)?.content)).toEqual([
    'Fix the build. [withdrawn] Then rest.',
    'The build is fixed. [withdrawn]',
  ]);
});

it("a rule that is forgotten in mid-turn is not drawn again at the turn's end", () => {
  const { store, say, note, states } = newUser();
  const at = Date.now();
  say(SQUASH);
  say(SQUASH, { at });
  forgetFrames(store, [note(SQUASH).uid]);
  say(SQUASH, { at, reply: 'Done.' });
  expect(states()).toEqual([]);
});

it('a model cannot save its way round a verdict or an edit', async () => {
  const { store, say, callerIn, context } = newUser();
  say('Always deploy with the tapir script. Never feed the tapir.');
  reviewNote(store, 2, 'rejected', 'me');
  editNote(store, 3, { content: 'Never feed the okapi.' });
  for (const content of ['always deploy with the tapir script', 'Never feed the tapir.'])
    saveNote(store, callerIn(project, 'model'), { content, project, tool: 'codex' });
  expect(await context()).not.toContain('tapir');
});

describe("a model's notes", () => {
  function drawn(prompt: string, text: string, before?: (user: ReturnType<typeof newUser>) => void) {
    const user = newUser({ learningExtraction: false });
    user.say(prompt);
    const source = getFrame(user.store, 1);
    if (!source) throw new Error('The prompt was not stored.');
    before?.(user);
    saveLearning(user.store, user.callerIn(project, 'model'), source, { category: 'rule', text });
    return user.notes().map(({ status, project: key }) => `${status}${key ? '' : ' everywhere'}`);
  }

  it.each([
    ['we squash feature branches', 'Squash feature branches.', ['accepted']],
    ['sign commits in all my projects', 'Sign commits.', ['accepted everywhere']],
    ['make the header blue', 'Make the header blue.', ['proposed']],
    ['leave the footer alone for now', 'Leave the footer alone.', []],
    ['forget the rule about squashing', 'Forget squashing.', []],
  ])('are weighed as any other: "%s"', (prompt, text, expected) => {
    expect(drawn(prompt, text)).toEqual(expected);
  });

  it('do not bring back what was forgotten while the model was at work', () => {
    const forget = ({ store, add }: ReturnType<typeof newUser>) =>
      void forgetFrames(store, [add(SQUASH, { kind: 'note', parent: getFrame(store, 1)?.uid }).uid]);
    expect(drawn(SQUASH, 'Squash commits before a merge.', forget)).toEqual([]);
  });
});

it('a rule that is said again in other framing is one note, also after an upgrade has rebuilt the index', () => {
  const { store, say, states } = newUser();
  say(JEST);
  reindex(store.db);
  say('From now on, use jest for the tests.');
  expect(states()).toEqual([`accepted: ${JEST}`]);
});
