import { CLI, cliUser, type RunningViewer, startViewer } from '@waggle/hive-mind-testing';
import type { Browser, Locator, Page } from 'playwright-core';
import { launchChromium } from './browser.support.js';

const HOSTILE = '<img src=x onerror="document.title=\'owned\'"><script>document.title="owned"</script>';
const VIEWS = ['Timeline', 'Search', 'Notes', 'Inbox', 'Context', 'Health'];

const { box, cwd, json: cli, importFrames } = cliUser();
const found = async (words: string) =>
  (await cli('search', words)).map(({ content }: { content: string }) => content);
const save = (...frames: object[]) => importFrames(frames);
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

let browser: Browser, page: Page, viewer: RunningViewer;
let faults: string[] = [];

const open = (view: string) => page.getByRole('link', { name: view }).click();
const card = (text: string) => page.getByRole('article').filter({ hasText: text });
const press = (name: string | RegExp, within: Page | Locator = page) =>
  within.getByRole('button', { name }).click();
const toast = (text: string) => page.getByRole('status').getByText(text).waitFor();

async function expectTexts(texts: string[]) {
  await page.waitForFunction(
    (wanted) =>
      JSON.stringify(
        [...document.querySelectorAll('article .stored')].map(({ textContent }) => textContent).sort(),
      ) === wanted,
    JSON.stringify([...texts].sort()),
  );
}

beforeAll(async () => {
  [browser, viewer] = await Promise.all([launchChromium(box), startViewer(box, CLI, cwd)]);
  page = await browser.newPage();
  page.setDefaultTimeout(15_000);
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => message.text().includes('Content Security') && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(viewer.url.origin) || faults.push(request.url()));
  await page.goto(viewer.url.href);
});
afterEach(() => {
  const seen = faults;
  faults = [];
  expect(seen).toEqual([]);
});
afterAll(() => Promise.all([browser?.close(), viewer?.stop()]));

// These follow one user from an empty memory on, so they run in order.
it('tells a new user what to do, then shows turns as they arrive', async () => {
  await page.getByText('hive-mind install').waitFor();
  await save(
    { kind: 'prompt', tool: 'codex', session: 'a', content: 'Which queue for retries?' },
    { kind: 'reply', tool: 'codex', session: 'a', content: 'A PostgreSQL queue table.' },
  );
  await expectTexts(['Which queue for retries?', 'A PostgreSQL queue table.']);
});

it('searches as you type, by project, tool, kind and date', async () => {
  await save(
    {
      kind: 'reply',
      tool: 'cursor',
      session: 'b',
      content: 'The old queue was cron.',
      created_at: daysAgo(40),
    },
    { kind: 'reply', tool: 'cursor', content: 'The mail queue is Redis.', project: 'example.com/mail' },
  );
  await page.keyboard.press('/');
  const field = page.getByRole('searchbox');
  await field.pressSequentially('postgr');
  await expectTexts(['A PostgreSQL queue table.']);
  await field.fill('queue');
  await page.getByLabel('Kind').selectOption('reply');
  await expectTexts(['A PostgreSQL queue table.', 'The old queue was cron.']);
  await page.getByLabel('Project').selectOption('');
  await page.getByLabel('Tool').selectOption('cursor');
  await expectTexts(['The mail queue is Redis.', 'The old queue was cron.']);
  await page.getByLabel('From').fill(daysAgo(5).slice(0, 10));
  await expectTexts(['The mail queue is Redis.']);
  await page.getByLabel('Project').selectOption(cwd);
  await page.getByText('Nothing found').waitFor();
});

it('approves and rejects proposed notes', async () => {
  await save(
    { content: 'Invoices round half up.', status: 'proposed' },
    { content: 'Invoices need no tests.', status: 'proposed' },
  );
  await open('Inbox');
  await press('Approve', card('half up'));
  await press('Reject', card('no tests'));
  await page.getByText('Nothing to review').waitFor();
  expect(await found('invoices')).toEqual(['Invoices round half up.']);
  expect(box.frames().find(({ content }) => content.includes('no tests'))?.status).toBe('rejected');
});

it('edits a note by keyboard, and keeps the draft while other frames arrive', async () => {
  await open('Notes');
  await card('half up').getByRole('button', { name: 'Edit' }).press('Enter');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('Invoices round to even.');
  await cli('remember', 'We deploy on Thursdays.');
  await card('Thursdays').waitFor();
  await page.keyboard.press('Control+Enter');
  await toast('Saved');
  expect(await found('invoices')).toEqual(['Invoices round to even.']);
});

it('adds a note, and lists a pinned one first', async () => {
  await press('New note');
  await page.getByRole('textbox').fill('Staging resets nightly.');
  await press('Save');
  await card('Staging').waitFor();
  expect(await found('staging')).toEqual(['Staging resets nightly.']);
  await press('Pin', card('to even'));
  await page.getByRole('article').first().getByRole('button', { name: 'Unpin' }).waitFor();
  expect(await cli('search', 'invoices')).toMatchObject([{ pinned: true }]);
});

it('forgets only after asking, and leaves no trace on disk', async () => {
  await press(/Forget #/, card('Thursdays'));
  await page.keyboard.press('Escape');
  expect(await found('Thursdays')).toHaveLength(1);
  await press(/Forget #/, card('Thursdays'));
  await press('Forget for good');
  await card('Thursdays').waitFor({ state: 'detached' });
  expect(await found('Thursdays')).toEqual([]);
  expect(box.filesHolding('Thursdays')).toEqual([]);
});

it('previews exactly what `hive-mind context` gives, with reasons and size', async () => {
  const { text, chars, hits } = await cli('context', 'PostgreSQL queue');
  await open('Context');
  await page.getByLabel('Prompt').fill('PostgreSQL queue');
  await page.getByText(hits[0].reason).first().waitFor();
  expect(await page.locator('pre').textContent()).toBe(text);
  expect(await page.getByRole('meter').getAttribute('aria-valuenow')).toBe(String(chars));
});

it("shows each tool's health, and its share of the last 30 days", async () => {
  await cli('install', 'codex');
  box.write('.codex/hooks.json', '{}');
  await open('Health');
  await page.getByText('Needs attention').waitFor();
  await page.getByText('has no hive-mind hooks').waitFor();
  const legend = await page.getByRole('figure').getByRole('listitem').allTextContents();
  expect(legend).toContain('codex 2');
  expect(legend.join()).not.toContain('cursor');
});

it('pages a long list and a long session', async () => {
  await save(
    ...Array.from({ length: 35 }, (_, i) => ({
      kind: 'reply',
      tool: 'codex',
      session: 'long',
      content: `batch ${i}`,
    })),
  );
  await open('Timeline');
  await press('Show earlier (31)');
  await page.getByText('batch 0').waitFor();
  await open('Search');
  await page.getByRole('searchbox').fill('batch');
  await page.getByText('Best matches').waitFor();
  await press('Show more');
  await expectTexts(Array.from({ length: 35 }, (_, i) => `batch ${i}`));
});

it('shows stored markup literally, and fits a phone, in every view', async () => {
  const content = `${HOSTILE} ${'x'.repeat(150)}`;
  await save(
    { content, kind: 'reply', files: [HOSTILE] },
    { content },
    { content: `${content}!`, status: 'proposed' },
  );
  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of VIEWS) {
    await open(view);
    await page.getByRole('heading', { name: view, level: 1 }).waitFor();
    await page
      .getByText(view === 'Health' ? 'Needs attention' : '<img src=x onerror=')
      .first()
      .waitFor();
    expect(await page.locator('body img, body script').count()).toBe(0);
    expect(await page.title()).toBe(`${view} · hive-mind`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  }
});

it('shows no memory without the token, or under a foreign name', async () => {
  const other = await browser.newPage();
  expect((await other.goto(viewer.url.origin))?.status()).toBe(401);
  expect((await other.request.get(viewer.url.href, { headers: { host: 'evil.example' } })).status()).toBe(
    403,
  );
  await other.close();
});

it('says so when the server has stopped', async () => {
  expect(await viewer.stop()).toBe(0);
  await page.getByText('The viewer has stopped').waitFor();
});
