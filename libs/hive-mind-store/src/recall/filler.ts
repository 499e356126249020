import { queryTerms } from '@waggle/hive-mind-shim-core';
import { isFillerTerm } from './vocabulary.js';

/** "ok", "yes, do it", "Done.": text that says nothing outside its own moment. */
export const isFiller = (text: string): boolean => text.length < 60 && queryTerms(text).every(isFillerTerm);
