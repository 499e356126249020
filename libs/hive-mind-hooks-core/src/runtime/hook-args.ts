export interface HookArgs {
  /** The first argument, which says which handler to run. */
  name?: string;
  dataDir?: string;
  cliPath?: string;
  deadlineMs?: number;
}

/** Lenient on purpose: a flag from a later release must not fail a hook. */
export function parseHookArgs(argv: readonly string[]): HookArgs {
  const value = (flag: string): string | undefined =>
    argv.includes(flag) ? argv[argv.lastIndexOf(flag) + 1] : undefined;
  return {
    name: argv[0],
    dataDir: value('--data-dir'),
    cliPath: value('--cli-path'),
    deadlineMs: Number(value('--deadline-ms')) || undefined,
  };
}
