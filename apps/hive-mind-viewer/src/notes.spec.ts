import { openStore } from '@waggle/hive-mind-store';
import { sendHook } from '@waggle/hive-mind-testing';
import { SCREENS, visitor } from './browser.support.js';

/** The inbox ignores a verdict that follows another sooner than this. */
const BETWEEN_VERDICTS_MS = 250;

describe.each(SCREENS)('notes on %s', (_screen, viewport) => {
  const me = visitor(viewport);
  const { open, card, press, see, statusOf, box } = me;
  const field = (page = me.page) => page.getByRole('textbox', { name: 'Note' });
  const propose = (...texts: string[]) =>
    me.importFrames(texts.map((content) => ({ content, status: 'proposed' })));
  const note = (text: string, page = me.page) =>
    page.getByRole('article').filter({ has: page.locator('.stored, textarea').filter({ hasText: text }) });
  const focusIsOn = (text: string) =>
    me.page.waitForFunction((wanted) => {
      const element = document.activeElement;
      return (
        element?.matches(':focus-visible:not(body)') &&
        getComputedStyle(element).outlineStyle !== 'none' &&
        element.textContent.includes(wanted)
      );
    }, text);
  async function add(text: string) {
    await press('New note');
    await field().fill(text);
    await press('Save');
    await field().waitFor({ state: 'detached' });
  }

  it('adds a note for a project that has no memory yet: this one, or any folder', async () => {
    await open('Notes');
    await me.page.getByLabel('Project', { exact: true }).selectOption(me.cwd);
    await add('Staging resets nightly.');
    await press('New note');
    await field().fill('The shop takes euros.');
    await me.page
      .getByLabel(/^For/)
      .and(me.page.locator('select'))
      .selectOption({ label: 'Another folder…' });
    await me.page.getByLabel('Folder', { exact: true }).fill('~/shop');
    await press('Save');
    await see('is not a folder');
    await press('Dismiss');
    box.repository('shop', 'https://example.com/acme/shop');
    await press('Save');
    await see('for acme/shop');
    expect(
      box
        .frames()
        .map(({ project }) => project)
        .sort(),
    ).toEqual([me.cwd, 'example.com/acme/shop']);
  });

  it('keeps a draft through another view, a reload and a restart of the server', async () => {
    await press('Edit', card('Staging'));
    await field().fill('Staging resets on Sundays.');
    await open('Search');
    await see('Latest');
    await me.page.keyboard.type('staging');
    await see('Best matches');
    expect(await me.page.getByRole('searchbox').inputValue()).toBe('staging');
    await me.page.goBack();
    await field().press('Escape');
    await me.page.reload();
    await me.restart();
    await me.page.goto(me.viewer.url.href);
    await field().press('Control+Enter');
    await see('Saved #');
    expect(box.contents()).toContain('Staging resets on Sundays.');
  });

  it('warns the second of two tabs that edit one note, and lets it choose', async () => {
    const other = await me.newTab(me.page.url());
    for (const [page, day] of [
      [me.page, 'Mondays'],
      [other, 'Fridays'],
    ] as const) {
      await press('Edit', card('Sundays', page));
      await field(page).fill(`Staging resets on ${day}.`);
    }
    await press('Save');
    await field().waitFor({ state: 'detached' });
    await press('Save', other);
    await see('so nothing was saved', other);
    expect(box.contents()).toContain('Staging resets on Mondays.');
    await press('Replace it with mine', other);
    await other.getByText('Saved #').waitFor();
    await other.close();
    expect(box.contents()).toContain('Staging resets on Fridays.');
  });

  it('says what was cut or removed from a note, and that it does not fit in the brief', async () => {
    await add('The importer logs in with DB_PASSWORD=xk3vQ9zL2mWp7r');
    await see('A secret was removed');
    await press('Dismiss');
    await add(`Glossary. ${'An invoice is a bill. '.repeat(1000)}`);
    await see('its middle was cut');
    await press('Dismiss');
    await see('Does not fit in the brief', card('Glossary'));
    await see('In every brief', card('Staging'));
  });

  it('forgets only after asking, and keeps its warning while the erasure cannot finish', async () => {
    await press(/^Forget #/, card('Glossary'));
    await press('Keep it');
    expect(statusOf('Glossary')).toBe('accepted');
    const reader = openStore(box.dataDir);
    reader.db.exec('BEGIN; SELECT count(*) FROM frames');
    await press(/^Forget #/, card('Glossary'));
    await press('Forget for good');
    await see('The text may still be in the files');
    expect(await me.page.getByRole('status').textContent()).not.toContain('Forgot');
    await me.page.reload();
    await see('An erasure is unfinished');
    reader.db.exec('COMMIT');
    reader.close();

    await press(/^Forget #/, card('importer'));
    await press('Forget for good');
    await see('Forgot 1 frame');
    await me.gone('An erasure is unfinished');
    expect([...box.filesHolding('Glossary'), ...box.filesHolding('importer logs')]).toEqual([]);
  });

  it('says where a rule came from and what it replaced, archives it, and brings it back', async () => {
    await me.ok('install', 'claude-code');
    await me.page.mouse.move(0, 0);
    await me.turn('one', 'Always use jest for tests.');
    await me.turn('two', 'use vitest from now on, not jest');
    await see('Always use jest', note('use vitest').getByText('Replaces'));
    await press('Archive', note('use vitest'));
    await see('Archived #');
    expect(statusOf('vitest')).toBe('archived');
    await me.page.getByLabel('Status').selectOption('archived');
    await see('Replaced by', note('Always use jest'));
    await me.page.reload();
    await press('Restore', note('use vitest'));
    await see('Approved #');
    expect(statusOf('vitest')).toBe('accepted');
    await note('use vitest')
      .getByRole('link', { name: /claude-code prompt/ })
      .click();
    await me.page.getByRole('heading', { level: 1, name: 'use vitest from now on' }).waitFor();
  });

  it('shows what a session was given, and retires a line from there', async () => {
    await sendHook(box, 'claude-code', 'SessionStart', {
      session_id: 'three',
      cwd: me.cwd,
      source: 'startup',
    });
    await me.turn('three', 'Add a health endpoint.');
    await open('Timeline');
    await me.page.getByRole('link', { name: 'Add a health endpoint.' }).click();
    await open('Given');
    await press('Archive', me.page.getByRole('listitem').filter({ hasText: 'Staging resets' }));
    await see('archived since');
    expect(await me.ok('context')).not.toContain('Staging');
  });

  it('approves one note on a double tap, and undoes that with the rule that it had ended', async () => {
    await me.importFrames([{ content: 'Use mocha, not vitest.', category: 'rule', status: 'proposed' }]);
    await propose(
      'Invoices round half up.',
      'Invoices need no tests.',
      'Refunds take a week.',
      'Coupons never stack.',
    );
    await open('Inbox');
    const { x = 0, y = 0 } =
      (await card('mocha').getByRole('button', { name: 'Approve' }).boundingBox()) ?? {};
    await me.page.mouse.dblclick(x + 20, y + 10);
    await see('Replaces', card('mocha'));
    await me.page.mouse.click(x + 20, y + 10);
    expect(['mocha', 'half up', 'use vitest'].map(statusOf)).toEqual(['accepted', 'proposed', 'archived']);
    await me.restart();
    await (await me.newTab()).close();
    await press('Undo', card('mocha'));
    await see('Undid');
    expect(['mocha', 'half up', 'use vitest'].map(statusOf)).toEqual(['proposed', 'proposed', 'accepted']);
  });

  it('judges by keys and several at once, with the focus in sight on the next note', async () => {
    const { keyboard } = me.page;
    await me.page.getByRole('heading', { level: 1 }).click();
    await keyboard.press('j');
    await focusIsOn('mocha');
    await keyboard.press('r');
    await focusIsOn('half up');
    for (const key of 'xjx') await keyboard.press(key);
    await see('2 selected');
    await me.page.waitForTimeout(BETWEEN_VERDICTS_MS);
    await keyboard.press('a');
    await focusIsOn('Refunds');
    await see('Approved 2 notes');
    expect(['mocha', 'half up', 'no tests', 'Refunds'].map(statusOf)).toEqual([
      'rejected',
      'accepted',
      'accepted',
      'proposed',
    ]);
    await keyboard.press('u');
    await focusIsOn('half up');
    await me.page.getByLabel('Select all').check();
    await see('4 selected');
    await me.page.waitForTimeout(BETWEEN_VERDICTS_MS);
    await press('Approve 4');
    await see('Approved 4 notes');
    expect(await me.json('inbox', 'list')).toEqual([]);
  });

  it('leaves the focus in sight and near after each thing that a keyboard does', async () => {
    const { keyboard } = me.page;
    const enter = (name: string | RegExp, text: string) =>
      card(text).getByRole('button', { name }).press('Enter');
    await keyboard.press('3');
    await focusIsOn('Notes');
    await enter('Edit', 'Coupons');
    await keyboard.press('Escape');
    await focusIsOn('Coupons');
    await enter('Pin', 'half up');
    await focusIsOn('Unpin');
    expect(await me.page.getByRole('article').first().textContent()).toContain('half up');
    await enter('Archive', 'Refunds');
    await focusIsOn('Archived');
    await enter(/^Forget/, 'Refunds');
    await me.page.getByRole('button', { name: 'Forget for good' }).press('Enter');
    await me.gone('Refunds');
    await enter(/^Forget/, 'half up');
    await me.page.getByRole('button', { name: 'Forget for good' }).press('Enter');
    await me.gone('half up');
    await focusIsOn('Coupons');
    await me.page.getByRole('button', { name: 'New note' }).press('Enter');
    await keyboard.type('Typed without a mouse.');
    await keyboard.press('Control+Enter');
    await focusIsOn('New note');
  });

  it('moves no note under the pointer when another arrives', async () => {
    await card('Typed without').hover();
    const top = await me.topOf(card('Typed without'));
    await me.ok('remember', 'We deploy on Thursdays.');
    await see('Show what is new');
    await me.expectAt(card('Typed without'), top);
    await press('Show what is new');
    await see('Thursdays');
  });

  it('pauses and resumes the project', async () => {
    await press('Pause this project');
    await see('no turn is saved');
    await me.turn('four', 'Said in a pause.');
    await press('Resume this project');
    await me.gone('no turn is saved');
    await me.turn('five', 'Said after it.');
    expect(box.contents().filter((text) => text.startsWith('Said'))).toEqual(['Said after it.']);
  });
});
