/// <reference types="jest" />
import { hostState } from './installed.js';
import type { HostName } from './rigs.js';

/** A `describe` that needs real hosts. When one is missing it is skipped, with the reason in its title. */
export function describeHost(hosts: HostName | HostName[], title: string, suite: () => void): void {
  const names = [hosts].flat();
  const heading = `${names.join(' and ')}: ${title}`;
  const reasons = names.flatMap((name) => {
    const state = hostState(name);
    return 'skipped' in state ? [`${name} skipped: ${state.skipped}`] : [];
  });
  if (reasons.length === 0) describe(heading, suite);
  else describe.skip(`${heading} (${reasons.join('; ')})`, suite);
}
