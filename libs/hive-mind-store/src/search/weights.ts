// The numbers of ranking, the floor and passages. docs/benchmarks.md says what they were chosen on.

/** How much a shared word says about a shared topic, by how common it is in the language. */
export const TELLING = { generic: 0.15, everyday: 0.45, common: 0.6, familiar: 0.8, rare: 1 };

export const RANK = {
  /** How far a term's weight follows `TELLING`, beside its rarity in the store. */
  telling: 0.7,
  /** A part of an identifier, against the whole. */
  part: 0.7,
  /** BM25's b, for the first mention of a term and for further ones, and its k1. */
  length: 0.15,
  repeatLength: 0.5,
  saturation: 1.2,
  /** What further mentions add, terms within `windowChars` of each other, and terms side by side. */
  frequency: 0.5,
  together: 1,
  windowChars: 300,
  phrase: 0.2,
  /** What a frame takes from the match of the one before it, the one after, those two away, and its session. */
  before: 0.5,
  after: 0.35,
  further: 0.2,
  session: { quick: 0.6, thorough: 0.9 },
  /** A hook wants one passage that holds it all. A search lists many turns, so reading counts for less there. */
  reading: { quick: 1, thorough: 0.6 },
  /** For a frame from the time that the query names: a factor, and what it gets without any word. */
  dated: 3,
  datedAlone: 0.3,
  prompt: 0.85,
  pinned: 1.15,
  /** The most that a new frame gains, and the days in which that halves. */
  recency: 0.1,
  halfLifeDays: 30,
};

/** Evidence is counted in rare words: one that few frames hold is worth 1. */
export const FLOOR = {
  /** A term is worth all of its `TELLING` when at most one frame in this many holds it. */
  rareOneIn: 50,
  /** Added to a store's frames, since a small one says little about what is rare. */
  priorFrames: 100,
  part: 0.3,
  /** What is left of a word such as "merge" or "review", and what an order with one needs besides. */
  process: 0.3,
  besideProcess: 0.7,
  stressed: 1.3,
  /** One shared word that may be a common one is chance, unless it is this share of the prompt. */
  alone: 0.3,
  /** The frames at which a word that is nowhere in them is half as surprising as it can be. */
  wellReadFrames: 150,
  /** A prompt that points back at the conversation needs this much of its own. */
  ownTopic: 1.2,
  /** What a turn must share with a prompt in an empty store, and how much more for each tenfold of frames. */
  least: 0.35,
  perTenfold: 0.2,
  /** From here on, a term's rarity allows for the store's size well enough. */
  largeStore: 300,
  /** A long prompt meets any text by chance, so this share of its evidence is asked for too. */
  ofPrompt: 0.3,
  /** What is left of a turn that lacks the number of the task or the pull request which the prompt names. */
  unnumbered: 0.4,
  /** A short one that is found nearly whole is enough, if it has this much at all. */
  ofShortPrompt: 0.8,
  leastOfShortPrompt: 0.45,
  /** More is asked for a name or a rare word that memory has never met, and for a general question. */
  unknownName: 1.4,
  unknownWord: 0.25,
  general: 0.7,
  /** Less for a question about the past. */
  past: 0.7,
  /** In mid-session: the factor, and what is left of a term that the conversation has mentioned once. */
  midSession: 1.4,
  mentioned: 0.4,
  /** There, the share of a prompt that must be new, the share of it that a turn must hold, and the worth of an identifier that is enough. */
  newTopic: 0.6,
  ofMidPrompt: 0.5,
  rareIdentifier: 0.9,
  /** A further frame needs this share of the best one's score. */
  ofBest: 0.35,
  /** And this share of the floor, once another has cleared it. */
  further: 0.6,
};

/** Gains are added to the logarithm of the odds that a piece holds the answer. */
export const PASSAGE = {
  /** What a piece gains if all the prompt's terms are in it, or in its heading. */
  own: 2.6,
  heading: 1.8,
  /** And what it gains from terms around it, which fades over so many characters after and before each. */
  close: { gain: 2.6, after: 150, before: 100 },
  far: { gain: 1.6, after: 800, before: 60 },
  /** For a name from the code, a path or a flag, which a model cannot guess. */
  code: 1,
  /** What a frame's opening gains without any term, and how far it reaches. */
  opening: 0.8,
  openingChars: 400,
  /** For "All tests pass", which was true of another day. */
  praise: -0.7,
  /** Powers: of a frame's share of the best score, and of its place, which divides the odds. */
  score: 2.5,
  place: 0.5,
  /** What is left of the odds in an old prompt. */
  prompt: 0.25,
  /** A piece under this share of the best one's odds is left out, even where there is room. */
  least: 0.005,
  /** A frame up to this long is shown whole. */
  wholeChars: 300,
  /** The share of a block's limit that matches aim for, and the characters that they may have under any limit. */
  ofLimit: 0.57,
  leastChars: 1200,
};

/** For search by meaning. Similarities are cosines. */
export const MEANING = {
  /** What coverage and similarity add to a frame's share of the best score by words. */
  coverage: { quick: 1.5, thorough: 4 },
  similarity: { quick: 0.5, thorough: 0 },
  /** How steeply scores fall from the best, which is how room is shared out. */
  spread: 0.7,
  /** A frame that shares no word is found from here on. */
  least: 0.3,
  /** It clears the floor alone from here on: in an empty store, at most, and how much more for each tenfold of frames. */
  clearsWhenEmpty: 0.47,
  clears: 0.6,
  perTenfold: 0.04,
  /** And how much more for each word's worth of doubt, as for a general question. */
  perDoubt: 0.1,
  mostWords: 12,
};
