export { mineFixtures, type Mined, type MineOptions } from "../benchmark/mine.js";
export { benchmarkRoute, type Benchmark, type BenchmarkOptions } from "../benchmark/route.js";
export { locate, type Located } from "../evidence/locate.js";
