import { openDatabase } from '@waggle/hive-mind-store/internal';

/** The baseline: SQLite's own FTS5 with Porter stemming, asked for any word of the query. Gives indexes, best first. */
export function plainBm25(texts: readonly string[]): (query: string, limit: number) => number[] {
  const db = openDatabase(':memory:');
  db.exec("CREATE VIRTUAL TABLE plain USING fts5 (text, tokenize = 'porter unicode61')");
  db.transaction(() =>
    texts.forEach((text, i) => db.run('INSERT INTO plain (rowid, text) VALUES (?, ?)', i, text)),
  );
  return (query, limit) => {
    const match = [...new Set(query.toLowerCase().match(/[\p{L}\p{N}]+/gu))]
      .map((word) => `"${word}"`)
      .join(' OR ');
    const rows = match
      ? db.all<{ rowid: number }>(
          'SELECT rowid FROM plain WHERE plain MATCH ? ORDER BY rank LIMIT ?',
          match,
          limit,
        )
      : [];
    return rows.map(({ rowid }) => rowid);
  };
}
