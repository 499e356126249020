import { classifyImportance } from './importance.js';

describe('classifyImportance', () => {
  it.each([
    'CRITICAL: rotate the signing key.',
    'Done.\n\n**Critical:** the backup job is off.',
    'Running this migration twice causes data loss.',
    'Do not run it on Friday, as that leads to data loss.',
    'The search form has a SQL injection.',
    'The deploy token was leaked in the build log.',
    'This caused the production outage.',
  ])('marks %j critical', (text) => expect(classifyImportance(text)).toBe('critical'));

  it.each([
    'Never use var, and always prefer const.',
    'The parser is on the critical path.',
    'There is no risk of data loss.',
    'Bound parameters prevent SQL injection.',
    'I built it for production and updated the security docs.',
    'Audit results\nCritical: 0',
    'Set the level to logging.CRITICAL',
    '```\nCRITICAL: sample log line\n```',
    '',
  ])('leaves %j important', (text) => expect(classifyImportance(text)).toBe('important'));
});
