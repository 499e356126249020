import type { Client } from 'pg';
import { inTransaction } from './client.js';
import { MIGRATIONS } from './schema-sql.js';

async function versionOf(client: Client): Promise<number> {
  // Not to_regclass, whose cache can miss a table that was made while this transaction waited.
  const found = await client.query(
    "SELECT FROM pg_tables WHERE (schemaname, tablename) = ('hive_mind', 'format')",
  );
  if (found.rowCount === 0) return 0;
  const { rows } = await client.query<{ version: number }>('SELECT version FROM hive_mind.format');
  const version = rows[0]?.version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new Error(
    `its schema has version ${version}, made by a newer hive-mind. Upgrade, then run \`hive-mind install\``,
  );
}

export async function requireSchema(client: Client): Promise<void> {
  if ((await versionOf(client)) < MIGRATIONS.length)
    throw new Error(
      'its hive_mind schema is missing or old. Its owner should run `hive-mind sync connect` again',
    );
}

/** Creates or migrates the schema, once, whichever of several clients comes first. Gives whether it made it. */
export async function prepareSchema(client: Client): Promise<boolean> {
  if ((await versionOf(client)) === MIGRATIONS.length) return false;
  return inTransaction(client, async () => {
    await client.query("SELECT pg_advisory_xact_lock(hashtext('hive_mind'))");
    const version = await versionOf(client);
    if (version === MIGRATIONS.length) return false;
    const schema = await client.query("SELECT FROM pg_namespace WHERE nspname = 'hive_mind'");
    if (schema.rowCount === 0) await client.query('CREATE SCHEMA hive_mind');
    for (const step of MIGRATIONS.slice(version)) await client.query(step);
    await client.query('UPDATE hive_mind.format SET version = $1', [MIGRATIONS.length]);
    return version === 0;
  });
}
