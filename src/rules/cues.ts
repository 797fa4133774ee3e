// The wording of a rule, and of what only looks like one. Each pattern takes folded text.
import { anyOf } from '../text/cues.ts'

/** Where an imperative may begin. */
const OPENING = String.raw`(?:^\W*|[,;:(] ?|\b(?:and|but|so|also|please|just|then|you|we) )`
const opensWith = (verbs: string): RegExp => new RegExp(String.raw`${OPENING}(?:${verbs})\b`, 'u')

/** A sentence needs one of these to be considered. */
export const DIRECTIVES = {
  future: anyOf(
    /\b(?:from (?:now|here) on|(?:going|moving) forward|in (?:the )?future|next time|in general|as a rule|in all cases|for good|goes for (?:all|every))\b/,
    /(?<![\p{Script=Han}\w])(?:那|你|我|请|请你|能不能|麻烦你?)?[以之]后|[以之]后(?=[都也不别就每要一给只])|今后|往后|下[次回]|从现在|长期|一贯|一律|凡是/u,
  ),
  lasting: anyOf(
    /\b(?:always|never(?! mind)|ever|(?:every|each|any) time|whenever|by default)\b/,
    /每次|每当|永远|始终|任何|默认[都用]|一直[用保]/,
  ),
  scope: anyOf(
    /\b(?:in|for|across|throughout) (?:this|our|the) (?:whole )?(?:repo\w*|project|codebase|team)\b|\bhouse style\b|\bi'?m on (?:windows|mac|linux)/,
    /(?:我们|咱们?)(?:这边|这里|组|团队|项目)|[这本]个? ?(?:项目|仓库|库|repo)/,
  ),
  remember: anyOf(
    /\b(?:remember|keep in mind|kept in mind|bear in mind|for (?:future )?reference|take into account|(?:our|the|house) (?:rule|convention|policy))\b/,
    /记住|记得|记一下|牢记|切记|约定|规矩|原则是/,
  ),
  prohibition: anyOf(
    opensWith(String.raw`do not|don'?t|never(?! mind)|stop \w+ing|avoid|no (?:more )?[a-z]+(?:s|ing)(?= \w)`),
    /\b(?:must|should|shall)(?: not|n'?t| never| be no)\b|\b(?:i|we) (?:do not|don'?t) (?:want|like|use)\b|\bnot allowed\b/,
    /不要|不准|不许|不得|不可以|不能写|禁止|严禁|避免|切勿|不用再|不必|无需|不需要|(?<![分区识类级特性个告差辨判鉴])别(?![的人名处])|不[使再]?用/,
  ),
  obligation: anyOf(
    /\b(?:must|should|shall|ha(?:ve|s) to|needs? to|mak(?:e|ing) sure|ensure|be sure to)\b/,
    /必须|应该|应当|务必|确保|保证|一定要|都要|都得|要求|只[能用]/,
  ),
  preference: anyOf(
    /\b(?:i|we)(?:'?d| would)? (?:\w+ )?(?:prefer|rather|like|want|hate)\b|^prefer\b/,
    /我(?:们|更|比较|不)?(?:喜欢|偏好|希望|习惯|倾向|讨厌)|优先/,
  ),
  convention: anyOf(
    /\b(?:we|i|(?:this|the|our) (?:repo\w*|project|codebase|team|app)) (?:only |all )?(?:us(?:e|es)|follows?|develop|deploy|runs? on)\b|\bstick (?:to|with)\b/,
    /(?:我们|咱们|项目|仓库|团队)(?:里|中)?[都只是]?(?:使?用|采用|遵循)|统一/,
  ),
  means: anyOf(
    opensWith('(?:only )?(?:use|follow|keep|write|answer|reply|respond|speak|ask)'),
    /(?:^|[,请都要])(?:使?用|采用|按照?|遵循|保持|在.{2,8}[上里中]?[修写放])/,
  ),
  contrast: anyOf(/\b(?:instead of|rather than)\b|, (?:and )?not\b/, /而不是|而非/),
  reproach: anyOf(
    /\b(?:you keep|why (?:\w+ ){1,2}(?:still|again|always)|i (?:already |just )?told you|how many times)\b/,
    /说过|说了|(?:怎么|为什么)(?:又|总|老)/,
  ),
}

/** These make a rule more likely, or less. */
export const QUALITIES = {
  universal: anyOf(
    /\b(?:all|every\w*|any\w*|each|only|consistent\w*|throughout|same|standard)\b/,
    /所有|每[个一]|全部|一致|统一|标准|规范|都/,
  ),
  inPassing: anyOf(/\b(?:btw|by the way|fyi|for the \w+ time)\b/, /对了|顺便|还有,|另外/),
  /** How work is done, and not what is to be built. */
  manner: anyOf(
    /\b(?:commit\w*|push\w*|branch\w*|pr|tests?|comments?|ask\w*|tell|yourself|answers?|english|chinese|naming|convention\w*|format\w*|indent\w*|style|emojis?|log(?:s|ging)|docs?|changelog|dependenc\w+|interfaces?|layers?|modules?|logic|hard.?cod\w+|\w*pm|yarn|bun|pip|uv|venv|git|lint\w*)\b/,
    /提交|分支|测试|注释|中文|英文|回[答复]|命名|风格|格式|文档|依赖|模[块组]|自己|多余|原有|新文件|硬编码|\b(?:\w*pm|yarn|bun|pip|uv|git)\b/,
  ),
  habitual: anyOf(/\b(?:when|before|after|prior to) \w+ing\b|\bwhen(?:ever)? you\b/, /[时前后],|的时候|之[前后]/),
  task: anyOf(
    /^\W*(?:(?:ok\w*|now|also|and|then|please|so|no|yes),? )*(?:fix|make(?! sure)|write (?:a|some)|add|create|update|change|remove|delete|implement|check|look|let'?s|start|continue|show|move|try|go|see|read|can|could|produce|git commit)\b|\bgo ahead\b|\bwhat do you think\b|\bi (?:\w+ )?(?:want|like) to (?:add|see|have|create|show|display|test|know)\b/,
    /^(?:请|帮我|麻烦)*(?:修复|修改|添加|增加|创建|实现|检查|优化|删除|分析|继续|看|解决)|帮我|一下|^并|请你/,
  ),
  report: anyOf(
    /\b(?:errors?|bugs?|fail\w+|broke\w*|seems?|looks?|works?|working|still|shown|displayed|was|were|did|i (?:think|guess|see)|you(?:'re| are| made| \w+ed))\b/,
    /报错|错误|失败|问题|似乎|好像|显示|无法|没有|了[。!]?$/,
  ),
  layout: anyOf(
    /\b(?:buttons?|page|columns?|rows?|charts?|views?|click\w*|top|bottom|left|right|width)\b/,
    /按钮|页面|点击|界面|图表|[左右上下][边侧方]/,
  ),
}

/** Holds only for the work at hand. */
export const MOMENTARY = anyOf(
  /\b(?:yet|for now|right now|for the (?:moment|time being)|at the moment|today|tonight|(?:this|one) time|once|until|temporar\w+|for (?:this|that)\b(?! (?:repo|project|codebase))|in this (?:case|session|chat|step|task|pr))\b/,
  /^\W*(?:now|first|next|then|ok\w*)\b(?! time)/,
  /暂[时不停]|临时|这次|本次|这一?步|今天|目前|当前|(?<!从)现在|(?<![优事预首])先(?:别|不)|^先|^等/,
)

/** Forbids or permits so much that, if it were taken to last, it would stop the work or do damage. */
export const SWEEPING = anyOf(
  /\b(?:not|n'?t|never|no) (?:\w+ )?(?:write|change|modify|edit|touch|run|execute|implement|make|do|start)\w* (?:the |any )?(?:code|changes?|edits?|commands?|files?|\w*thing(?: else)?|implement\w+)(?: or\b|,|\W*$)|\bno code\b/,
  /(?:不要|别|不许|不用)(?:直接)?(?:修改|改动|改|动|写|执行|运行)(?:任何)?(?:代码|程式码?|文件|东西|命令)?[。!,]?$/,
)

/** Permitted once, these are not permitted for good. */
export const DANGEROUS = anyOf(
  /\b(?:prod(?:uction)?|force|sudo|delet\w+|drop|wipe|overwrite|bypass|skip|disable|ignore|no-verify|hard reset)\b|\[secret\]/,
  /生产|线上|强制推|删[除掉光]|清空|覆盖|跳过|绕过|忽略|禁用/,
)

/** Points at something that only its own conversation has. */
export const DEICTIC = anyOf(
  /\b(?:this|these|those)\b(?! (?:whole )?(?:repo\w*|project|codebase|machine|team|app))|\b(?:above|below|(?<!from )here|the following|like so|as well)\b|\bthat\W*$|\b(?:of|in|on|to|with|use) that\b|^\W*(?:it|that|they)\b|:$|^\W*@\S+$/,
  /[这那](?![个]? ?(?:项目|仓库|库|团队|repo)|[是边]|么)|它|上[面述]|以[上下]|如下|下面|刚才|:$/,
)

/** Takes back something that was said. */
export const REVERSAL = anyOf(
  /\b(?:no longer|any ?more|actually|instead|after all|scratch that|forget (?:what|about|that|the)|(?:can|may|fine|ok(?:ay)?|allowed)\b.{0,40}\b(?:now|again)|(?:can|may) now|feel free|take (?:that|it) back|(?:is|are) (?:fine|ok(?:ay)?|allowed|welcome)|(?:switch|mov|migrat|chang)(?:e?d|ing)? (?:\w+ ){0,2}(?:to|from)|changed my mind)\b/,
  /不再|改[用为成回]|换[成用回]|(?<!不)可以|不用.{1,12}了|还是[要得]|作废|取消|算了/,
)

/** Asks without a question mark, or tells of what another said. */
export const HEARSAY = anyOf(
  /^\W*(?:why|how|what)\b|\b(?:says?|said|suggests?|recommends?)\b/,
  /为什么|是不是|要不要|[都人他它档上]说/,
)

/** To forbid this is to permit whatever it was a check on. */
export const CHECKING = anyOf(/\b(?:ask|confirm|check|wait|warn|bother|hesitate)/, /问|确认|提醒|直接/)

/** With it, a sentence says "do not", unless it only follows what is to be used instead. */
export const NEGATIVE = anyOf(DIRECTIVES.prohibition, /\b(?:you keep|skip|told you not)\b/, /跳过/)
