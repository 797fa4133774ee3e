// Word lists. English words are written unstemmed, and Chinese ones in simplified script.

const words = (list: string): string[] => list.trim().split(/\s+/)

/** Grammar. These are neither indexed nor asked for. */
export const ENGLISH_STOP_WORDS = new Set(
  words(`
    a about above after again against all also am an and another any anything are aren as at be because been before
    being below between both but by can cannot could couldn d did didn do does doesn doing don down during each either
    else even ever every few for from further had hadn has hasn have haven having he her here hers herself him himself
    his how however i if in into is isn it its itself just let ll m many may me might mine more most much must my
    myself neither no nor not now of off on once one only onto or other others our ours ourselves out over own re s
    same shall she should shouldn since so some something still such t than that the their theirs them themselves then
    there these they this those though through to too under until up upon us ve very via was wasn we were weren what
    whatever when where whether which while who whom whose why will with within without would wouldn yet you your
    yours yourself`),
)

export const CHINESE_STOP_WORDS = new Set(
  words(`
    的 了 着 过 是 在 有 和 与 及 或 跟 把 被 给 让 对 从 向 为 于 以 之 其 而 但 就 都 也 还 又 再 才 很 太 更 最 挺 不 没 得 地
    吗 呢 吧 啊 呀 哦 噢 嗯 哈 啦 嘛 呗 哎 诶 喔 咯 哇 么 我 你 您 他 她 它 咱 们 这 那 哪 谁 啥 几 个 些 一 要 会 能 可 该 请 来
    去 到 里 中 时 后 所 等 将 已 并 且 则 呐 咋 下 上 位
    我们 你们 他们 她们 它们 咱们 自己 大家 这个 那个 哪个 这些 那些 哪些 这里 那里 哪里 哪儿 这儿 那儿 这样 那样 这么 那么
    什么 怎么 怎样 怎么样 如何 为什么 为何 多少 多久 多大 几个 哪天 哪一 哪位 哪种 是否 是不是 有没有 能不能 可不可以 可以 可能 应该
    能否 一个 一下 一些 一点 一种 一次 一直 已经 还是 还有 或者 以及 并且 而且 但是 不过 因为 所以 如果 虽然 然后 然而 就是 只是
    不是 没有 不要 关于 对于 至于 其中 以下 以上 时候 的话 来着 到底 究竟 其实 实际上 真的 非常 比较 有点 有些 分别 是什么 请问
    之前 以前 之后 以后 现在 目前 当时 上次 上回 这次 那次 具体 总共 一共 是的 这种 那种 第几 几点 几天 几次`),
)

/** Greetings, thanks and assent, which are no part of what a message is about. */
export const COURTESY_WORDS = words(`
  hi hello hey yo howdy goodnight bye goodbye thanks thank thx ty cheers appreciate please sorry oops apologies pardon ok
  okay k kk yes yeah yep yup sure nope nah alright fine great nice cool awesome perfect excellent amazing brilliant
  wonderful lovely lol haha hehe wow hmm hm oh ah um uh huh well really exactly indeed understood noted quite almost
  maybe lgtm today tomorrow later soon see seem lot bit
  你好 您好 嗨 哈喽 早安 晚安 午安 再见 拜拜 谢谢 多谢 感谢 谢 辛苦 客气 麻烦 抱歉 不好意思 对不起 好 好的 好吧 好了 好嘞 行 没问题
  没事 没关系 没错 不错 棒 厉害 赞 收到 明白 哈哈 呵呵 嘿嘿 嗯嗯 稍等 等等 等一下 算了 不对 弄错 搞错 看看 想 想想 先 点 次 完 今天
  明天 继续 接着 太好了 确实 原来 如此 差不多 随便 说得 一次`)

/** Words that steer a conversation, but may also be its subject. A message of these and courtesies is small talk. */
export const STEERING_WORDS = words(`
  morning afternoon evening night weekend day welcome right wrong good bad true correct interesting agree understand got
  look sound makes sense go ahead continue proceed keep carry try retry wait hold hang second sec moment minute time
  stop never mind nevermind forget worry problem think guess say mean help helpful done ready job work way back brief
  briefly short shorter simpler simple care take talk love like
  早 早上 上午 中午 下午 晚上 回头 见 完美 牛 知道 了解 懂 记下 开始 停 暂停 稍后 试 试试 重试 重来 不用 错 说 简单 详细 看 下班 休息
  吃饭 加油 同意 道理 意思 搞定 完成 做 弄 搞 周末 愉快 回来 不行 快点 看懂 记 记住 先到 到此 为止`)

/** Words of any request or question. They say little about its subject, however rare they are in a small store. */
export const GENERIC_WORDS = words(`
  add create write make implement build fix update change remove delete use run check show tell give explain find put
  set need want know help try get go take keep start work thing stuff way kind type sort part time new old good best
  first last next two function method code file script test program example question answer mention say talk discuss
  ask remember recall remind decide settle agree call name happen like look mean difference earlier previous previously
  recent recently currently current ago please think total long often describe specific different pick choose select locate store host live save
  写 加 改 做 弄 搞 用 叫 说 看 查 问 讲 帮 帮忙 添加 增加 新增 创建 实现 修改 更新 删除 使用 运行 检查 显示 告诉 解释 需要 想要 知道 记得
  记住 提到 说过 讨论 决定 定 约定 东西 事情 事 问题 方法 方式 函数 代码 文件 脚本 程序 例子 意思 区别 原因 内容 情况 进行 相关
  主要 最近 最后 一般 描述 符合 感觉 觉得 名字 名称 发生 选 选择 放 放在 存 跑 修 定的`)

/** Past forms that a stemmer cannot connect with their verbs, and a few plurals. */
export const IRREGULAR_FORMS = new Map(
  words(`
    added:add adding:add went:go gone:go bought:buy brought:bring built:build came:come caught:catch chose:choose chosen:choose drew:draw
    drawn:draw drove:drive driven:drive ate:eat eaten:eat fell:fall felt:feel found:find flew:fly flown:fly
    forgot:forget forgotten:forget gave:give given:give got:get gotten:get grew:grow grown:grow heard:hear held:hold
    kept:keep knew:know known:know led:lead lost:lose made:make meant:mean met:meet paid:pay ran:run rode:ride
    said:say sang:sing sat:sit saw:see seen:see sent:send slept:sleep sold:sell spent:spend spoke:speak spoken:speak
    swam:swim taught:teach thought:think threw:throw thrown:throw told:tell took:take taken:take won:win wore:wear
    worn:wear wrote:write written:write broke:break broken:break began:begin begun:begin became:become froze:freeze
    frozen:freeze hid:hide hidden:hide children:child people:person women:woman men:man feet:foot indices:index`).map(
    (pair) => pair.split(':') as [string, string],
  ),
)
