import { clip, truncate } from './clip.js';

const characters = ['😀', '👩🏽‍💻', '👨‍👩‍👧', '🇩🇪', 'e\u0301\u0323', '1️⃣', '❤️', '設', 'क्षि', '한'.normalize('NFD')];

describe('clip and truncate', () => {
  it('return a text that fits untouched', () => {
    expect([clip('short', 5), truncate('short', 5)]).toEqual(['short', 'short']);
  });

  it('clip keeps both ends and marks the cut', () => {
    expect(clip(`start${'-'.repeat(99)}close`, 15)).toBe('start\n[…]\nclose');
  });

  it('truncate ends on a whole word unless that loses most of the text', () => {
    expect(truncate('deploy on Thursdays only', 15)).toBe('deploy on…');
    expect(truncate('a verylongidentifier', 10)).toBe('a verylon…');
  });

  it.each(characters)('stay within any limit and never split %s', (character) => {
    const text = character.repeat(20);
    for (let limit = 0; limit < text.length; limit++) {
      for (const result of [clip(text, limit), truncate(text, limit)]) {
        expect(result.length).toBeLessThanOrEqual(limit);
        expect(result.replaceAll(character, '')).toMatch(/^(?:\n\[…\]\n|…|)$/);
      }
    }
  });
});
