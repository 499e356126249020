export const SUPPLIES_VARIABLE = 'RELEASE_REHEARSAL';

/** What `run.ts` hands to the specs. */
export interface Supplies {
  /** npm's own script. */
  npm: string;
  /** The folder that holds `verdaccio` and `publint`. */
  programs: string;
  nodes: { path: string; version: string }[];
  /** The variables that lead npm to the machine's own settings. Nothing that publishes gets them. */
  downloadSettings: Record<string, string | undefined>;
}
