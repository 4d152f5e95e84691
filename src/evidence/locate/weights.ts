/** What each signal adds to the log-odds that a task changes the file. `bench/routing-fit.mjs` fits them. */
export const WEIGHTS = {
  text: 0.15,
  textShare: 3.49,
  mentions: 0.14,
  proven: 0.92,
  pair: 1.27,
  identifier: 1.8,
  joined: 0.9,
  symbol: 1.34,
  declares: 0.54,
  name: 1.27,
  wholeName: 0.34,
  folder: 1.8,
  imports: 1.32,
  pastWords: 0.24,
  votes: 2.11,
  bestVote: 1.06,
  folderText: 0.53,
  folderVotes: 1.36,
  folderSize: -0.27,
  size: 0.27,
  steady: 0.09,
  recent: 0.13,
};

export type Signal = keyof typeof WEIGHTS;

export const SIGNALS = Object.keys(WEIGHTS) as Signal[];
