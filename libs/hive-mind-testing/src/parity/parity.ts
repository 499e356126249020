import { hookSuite } from './hook-suite.js';
import { installSuite } from './install-suite.js';
import type { ParitySubject } from './subject.js';

/** What every tool library must prove, on real files and real processes. */
export function describeParity(subject: ParitySubject): void {
  describe(`${subject.tool.name}: install and uninstall`, () => installSuite(subject));
  describe(`${subject.tool.name}: hooks`, () => hookSuite(subject));
}
