// The words in which people steer an agent, whatever the project. Any codebase holds most of them, so finding one
// there shows nothing. They are matched by stem.
import { memoize } from "../../platform/memo.js";
import { isFunctionWord, isVagueWord, termsOf, isUnspaced } from "../../platform/terms.js";

const COURTESY = `agree alright amazing apologies awesome bad best brilliant bye cheers cool excellent fine haha hey hi hm hmm huh
  interesting lgtm lol love morning nah nice nope oh oops perfect right sorry thx ugh wow wrong yeah yep yup`;

const STEERING = `abort accept apply approve begin cancel carry choose complete decide discard finish focus forget forgot halt hold
  ignore implement keep kill leave left move pause pick prefer proceed redo repeat restart resume retry revert roll
  rollback rush save skip start stay stop switch touch tried undo wait wrap`;

const DISCUSSION = `advice alternative answer approach ask assume believe choice clarify concise confident confirm consider
  conversation describe detail difference discuss elaborate example explain explanation feel follow guess happen hear help
  idea know knew mean meant mention mistake opinion option overkill plan point question reason recap recommend remember
  reply risk said say see seem sense show solution suggest suggestion summarise summarize summary talk think thought told
  tradeoff understand verbose walk wonder`;

const WORKFLOW = `amend branch broke broken build bump check checkout cherry ci clean code comment commit compile conflict create
  debug delete dependency deploy description diff doc documentation draft edit error fail failure file force format git
  github green install line lint linter local log main master merge message modify npm open origin pass patch pipeline pnpm pr
  problem progress publish pull push ran rebase red release remote repo request rerun resolve result review reviewer run ship
  squash stage stash status step tag task test todo type typecheck typo verify version warning write wrote yarn`;

const EVERYDAY = `above accordingly actual afterwards almost along another anyone anything anyway around away back below big bit came
  careful come current day different done down earlier easy either else enough entire ever every everything exact far few
  find first found full further gave give going gone got hard item itself last late later latest least less little long lot
  made manual many may maybe might minimal minute moment myself necessary new next nothing old ones own part possible
  previous probably put quick quite rather read ready real really remaining rest same second short shorten shorter simple
  simpler simply since small someone something soon stuck stuff third though three time tomorrow tonight took twice two
  went whatever whole yesterday yet yourself aren couldn didn hasn haven shouldn wasn won wouldn d m`;

const CHINESE = `好 好的 行 对 不对 不行 可以 不错 没问题 没 没有 谢谢 继续 开始 停 等 先 再 还 还是 刚才 现在 然后 下一步 一次 一遍 一个 一种 看 看看 看起来
  起来 帮 帮我 给 给我 我们 你的 什么 为什么 怎么 怎么样 如何 哪里 这样 那样 做 改 修改 修 修复 换 试 再试 解释 说 总结 原因 方法 方案 问题 确认
  提交 推送 合并 回滚 撤销 分支 远程 运行 跑 测试 构建 代码 文件 错误 报错 写 用 到 个 来 去 能 会 想`;

/** By script, since splitting Chinese loads a dictionary, which takes longer than the rest of the gate. */
const talkTerms = memoize(
  (unspaced: boolean) =>
    new Set(termsOf(unspaced ? CHINESE : [COURTESY, STEERING, DISCUSSION, WORKFLOW, EVERYDAY].join(" "))),
);

/** Whether a term could be said of any work on any project. */
export function isTalk(term: string): boolean {
  return isFunctionWord(term) || isVagueWord(term) || talkTerms(isUnspaced(term)).has(term) || /^\d+$/.test(term);
}
