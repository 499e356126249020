export const LOADER_SCRIPT = 'load.cjs';

/** The cache is written at the end of each of the first runs, and then of one in eight, up to so many times. */
const WRITES = { first: 4, most: 12 };

/** Only what is read into the buffer becomes real memory, but a much larger one would set off a collection. */
const SPARE_BYTES = 2_000_000;

/**
 * A script that runs the bundle beside it with V8's code cache, which saves a hook more time than its query
 * takes. There is a cache for each event. It holds only what has been run, and one run takes few of the paths,
 * so it is written several times; its last byte counts them.
 * Both files pass through one buffer, since fresh memory costs more than reading them.
 * A bundle that is missing or damaged ends the hook quietly, and `status` reports it.
 * V8 refuses a cache from another Node by itself, but not one from other code of the same length: hence `build`.
 */
export const loaderFor = (bundle: string, build: string, bytes: number): string => `'use strict';
process.on('uncaughtException', () => process.exit(0));
const fs = require('node:fs');
const bundle = __dirname + '/${bundle}';
const cache = __dirname + '/${build}.' + String(process.argv[2]).replace(/[^a-z]/g, '') + '.cache';
const room = Buffer.allocUnsafeSlow(${bytes + SPARE_BYTES});
function read(path, at) {
  const file = fs.openSync(path);
  for (let length; (length = fs.readSync(file, room, at, room.length - at)); ) at += length;
  fs.closeSync(file);
  return at;
}
const end = read(bundle, room.write('(function (require, __filename, __dirname) {'));
const source = room.toString('utf8', 0, end + room.write('\\n})', end));
let saved;
try {
  saved = room.subarray(0, read(cache, 0));
} catch {}
const script = new (require('node:vm').Script)(source, { filename: bundle, cachedData: saved?.subarray(0, -1) });
const writes = script.cachedDataRejected === false ? saved.at(-1) : 0;
if (writes < ${WRITES.first} || (writes < ${WRITES.most} && Math.random() < 1 / 8)) {
  process.on('exit', () => {
    const temporary = cache + '.' + process.pid + '.tmp';
    try {
      fs.writeFileSync(temporary, Buffer.concat([script.createCachedData(), Buffer.of(writes + 1)]), { mode: 0o600, flush: true });
      fs.renameSync(temporary, cache);
    } catch {
      if (fs.existsSync(temporary)) fs.unlinkSync(temporary);
    }
  });
}
// Each of the bundle's modules asks for the same few builtins.
const modules = new Map();
script.runInThisContext()((name) => modules.get(name) ?? modules.set(name, require(name)).get(name), bundle, __dirname);
`;
