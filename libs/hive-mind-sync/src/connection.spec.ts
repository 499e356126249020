import { resolve } from 'node:path';
import { AddressError, resolveConnection } from './connection.js';

test('the address comes before the variables, and they before the defaults', () => {
  const env = {
    PGHOST: 'other',
    PGPORT: '6000',
    PGUSER: 'other',
    PGSSLMODE: 'disable',
    PGSSLROOTCERT: 'ca.pem',
  };
  expect(resolveConnection('postgresql://ann:p%40ss+w@db.example/?sslmode=verify-ca', env)).toMatchObject({
    ...{ host: 'db.example', port: 6000, user: 'ann', password: 'p@ss+w', dbname: 'ann' },
    ...{ sslmode: 'verify-ca', sslrootcert: resolve('ca.pem') },
  });
});

test.each([
  ['postgres://ann@[::1]:5433/memory', { host: '::1', port: 5433, sslmode: 'prefer' }],
  ['postgres://ann@/memory?host=/run/postgresql', { host: '/run/postgresql', user: 'ann', dbname: 'memory' }],
  ['postgres://ann@db.example/memory?password=a+b', { password: 'a+b' }],
  ['postgres://ann@db.example/memory?ssl=true', { sslmode: 'require' }],
  ['postgres://ann@db.example/memory?sslrootcert=system', { sslmode: 'verify-full' }],
])('%s is read as libpq reads it', (url, expected) => {
  expect(resolveConnection(url, {})).toMatchObject(expected);
});

test.each([
  'mysql://ann:sesame@db.example/memory',
  'host=db.example password=sesame',
  'postgres://ann:12/sesame@db.example/memory',
  'postgres://ann:12?sesame@db.example/memory',
  'postgres://ann:sesame#1@db.example/memory',
  'postgres://ann:sesame@db.example:port/memory',
  'postgres://ann:sesame@db.example/memory?sslmode=verify_full',
  'postgres://ann:sesame@db.example/memory?sslmode=verify-ca',
  'postgres://ann:sesame@db.example/memory?sslcrl=revoked.pem',
  'postgres://ann:sesame@/memory',
])('%s is refused without being repeated', (url) => {
  expect(() => resolveConnection(url, {})).toThrow(AddressError);
  expect(() => resolveConnection(url, {})).not.toThrow(/sesame/);
});
