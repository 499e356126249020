import { closeSync, openSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { startPostgres } from '@waggle/hive-mind-testing/postgres';
import { SCREENS, visitor } from './browser.support.js';

describe.each(SCREENS)('health on %s', (_screen, viewport) => {
  const me = visitor(viewport);
  const { see, box } = me;
  const isWell = () => see('No problem found');
  const problem = (text: RegExp) => me.page.getByRole('alert').filter({ hasText: text }).first().waitFor();

  it('says that nothing is saved until a tool is connected, then shows its share', async () => {
    await me.open('Health');
    await see('No tool is connected');
    await me.ok('install', 'claude-code');
    await me.turn('one', 'Which queue for retries?');
    await see('Working');
    await see('claude-code 2', me.page.getByRole('figure'));
  });

  it('names a switch that turns hooks off and a runtime that is gone, and clears when they are mended', async () => {
    const settings = box.read('.claude/settings.json');
    box.write('.claude/settings.json', JSON.stringify({ ...JSON.parse(settings), disableAllHooks: true }));
    await problem(/disableAllHooks/);
    box.write('.claude/settings.json', settings);
    rmSync(join(box.dataDir, 'runtime/claude-code'), { recursive: true });
    await problem(/runtime is missing.*hive-mind install claude-code/);
    await me.gone('disableAllHooks');
    const local = box.write('project/.claude/settings.local.json', '{"disableAllHooks": true}');
    await problem(/disableAllHooks.*settings\.local\.json/);
    rmSync(local);
    await me.ok('install', 'claude-code');
    await isWell();
  });

  it('says that saves fail, and clears without another turn once they can go on', async () => {
    box.inStore(({ db }) =>
      db.exec(
        "CREATE TRIGGER refuse BEFORE INSERT ON frames BEGIN SELECT raise(ABORT, 'disk I/O error'); END",
      ),
    );
    await me.turn('two', 'Is this saved?');
    await problem(/in the spool/);
    await problem(/last hook failed.*hive-mind verify claude-code/);
    box.inStore(({ db }) => db.exec('DROP TRIGGER refuse'));
    await isWell();
    expect(box.contents()).toContain('Is this saved?');
  });

  it('shows sync, and its error while the server is down', async () => {
    const server = await startPostgres();
    try {
      await me.ok('sync', 'connect', server.url('admin', await server.addDatabase()));
      await see(/Last success/);
      await server.stop();
      await me.page.reload();
      await problem(/last sync failed/);
      await server.start();
      await me.press('Sync now');
      await isWell();
      await me.ok('sync', 'disconnect');
    } finally {
      await server.remove();
    }
  });

  it('names damage and `repair` in every view, never an empty memory, and goes on after the repair', async () => {
    const page = box.inStore(({ db }) => {
      db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
      return (
        db.get<{ rootpage: number }>("SELECT rootpage FROM sqlite_schema WHERE name = 'origins'")?.rootpage ??
        0
      );
    });
    const file = openSync(join(box.dataDir, 'memory.db'), 'r+');
    writeSync(file, Buffer.alloc(8, 0xff), 0, 8, (page - 1) * 4096);
    closeSync(file);
    await problem(/is damaged.*hive-mind repair/);
    await me.open('Timeline');
    await me.page.reload();
    await problem(/is damaged.*hive-mind repair/);
    expect(await me.page.locator('body').textContent()).not.toMatch(/0 frames|No sessions/);
    await me.run(['repair']);
    await me.gone('is damaged');
    await me.page.getByLabel('Project', { exact: true }).selectOption('');
    await see('Which queue for retries?');
  });
});
