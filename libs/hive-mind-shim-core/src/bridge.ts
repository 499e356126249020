import type { Checkout, Frame, NewFrame, Project, Work } from './frame.js';

export type MemorySection = 'rules' | 'notes' | 'digest' | 'sessions' | 'inbox' | 'matches';

export interface MemoryHit {
  section: MemorySection;
  /** What a model is given. */
  text: string;
  /** Why it was chosen, for people. */
  reason: string;
  score: number;
  /** Absent for a line that no frame stands behind, such as the inbox's depth. */
  frame?: Frame;
  /** Set when the text is less than the whole frame. */
  cut?: boolean;
  /** What the line is, where that is not its frame's speaker. */
  label?: 'work' | 'fix';
  /** The project that it comes from, where that is another. */
  from?: string;
  /** For a cut frame whose other parts may be given later: marks of the parts that this text holds. */
  told?: string[];
  /** For a note that is meant for every session, and is counted if it does not fit. `leading` comes before all else. */
  lasting?: 'leading' | 'other';
  /** For the line that counts such notes: how many. */
  leftOut?: number;
}

export interface RecallOptions {
  project: Project;
  /** Ids of the frames to leave out. */
  exclude?: readonly number[];
  limit?: number;
  /** Keys of further projects to draw on, or all of them. */
  alsoFrom?: readonly string[] | 'all';
  /** In mid-session: ids of the frames that the model has in its context, apart from this prompt's. */
  conversation?: readonly number[];
  /** The marks of earlier hits, whose parts are not to be given again. */
  told?: readonly string[];
  /** The most characters that the block may have. */
  maxChars?: number;
  /** Where the caller is. The brief opens with the work that was done there, and a match can be marked as another branch's. */
  checkout?: Checkout;
  /** The caller's own session, and one that the user has handed to it. */
  session?: string;
  handedOver?: string;
  /** The query is a failed command's error, and only what fixed it before is wanted. */
  failure?: boolean;
  /** Where to look for an error's fix, if not in `alsoFrom`. */
  fixesFrom?: 'all';
  /** The brief left out notes that are meant for every session, so any that the query bears on are wanted. */
  leftOut?: boolean;
}

export interface MemoryBridge {
  /** Idempotent on the frame's uid. The id is null when that frame has been forgotten. */
  saveMemory(frame: NewFrame): Promise<{ id: number | null }>;
  /** Hits come most valuable first. An empty query means the brief. */
  recallMemory(query: string, options: RecallOptions): Promise<MemoryHit[]>;
  /** Gives a prompt that has no reply the work of its turn so far. */
  saveWork?(uid: string, work: Work & { files?: string[] }, project: Project): Promise<void>;
  cleanupFrames(project?: Project): Promise<{ pruned: number }>;
}
