import { join } from 'node:path';
import type { ScratchHome } from '@waggle/hive-mind-testing';
import { hooksIn, trustHash } from './trust.js';

/** What `/hooks` writes. The host tests check these hashes against the real Codex. */
export function trustHooks(box: ScratchHome) {
  const path = join(box.home, '.codex/hooks.json');
  const tables = hooksIn(box.read(path)).map(
    (hook) =>
      `[hooks.state.${JSON.stringify(`${path}:${hook.position}`)}]\ntrusted_hash = "${trustHash(hook)}"\n`,
  );
  box.write('.codex/config.toml', tables.join('\n'));
}
