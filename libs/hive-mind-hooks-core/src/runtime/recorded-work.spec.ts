import { endingOfError, filesInPatch } from './recorded-work.js';

it.each([
  ['rate_limit_error', 'limit'],
  ["You've hit your usage limit", 'limit'],
  ['billing_error', 'limit'],
  ['input length and max_tokens exceed context limit', 'failed'],
])('says that "%s" ended a turn as: %s', (error, ending) => {
  expect(endingOfError(error)).toBe(ending);
});

it('names every file that a patch touches', () => {
  const patch = '*** Add File: a\r\n+x\n*** Update File: b\n*** Move to: c\n*** Delete File: d e\n';
  expect(filesInPatch(patch)).toEqual(['a', 'b', 'c', 'd e']);
});
