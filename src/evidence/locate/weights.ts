/** What each signal adds to the log-odds that a task changes the file. `bench/routing-fit.mjs` fits them. */
export const WEIGHTS = {
  text: 0.63,
  textShare: 2.37,
  mentions: 0.2,
  pair: 1.25,
  identifier: 1.68,
  joined: 0.68,
  symbol: 1.16,
  declares: 0.65,
  name: 1.44,
  wholeName: 0.5,
  folder: 1.87,
  imports: 1.52,
  pastWords: 0.41,
  votes: 2.65,
  bestVote: 1.01,
  folderText: 0.78,
  folderVotes: 0.91,
  folderSize: -0.27,
  size: 0.19,
  recent: 0.16,
};

export type Signal = keyof typeof WEIGHTS;

export const SIGNALS = Object.keys(WEIGHTS) as Signal[];
